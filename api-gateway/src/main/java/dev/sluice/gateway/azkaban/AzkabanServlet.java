package dev.sluice.gateway.azkaban;

import dev.sluice.gateway.azkaban.login.Door;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Outage;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.azkaban.wire.RequestReader;
import dev.sluice.platform.problem.Failures;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.web.servlet.HandlerMapping;

/** Takes every call. A parameter selects it and it writes its own reply, so Spring MVC would have nothing to do. */
final class AzkabanServlet extends HttpServlet {
    private final transient RequestReader reader;
    private final transient CallRegistry calls;
    private final transient Door door;

    AzkabanServlet(RequestReader reader, CallRegistry calls, Door door) {
        this.reader = reader;
        this.calls = calls;
        this.door = door;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        // Metrics and traces name a request by this.
        request.setAttribute(
                HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE,
                StringUtils.defaultIfEmpty(request.getServletPath(), "/"));
        Outage.shownIn(reader.read(request, this::answer), request)
                .withHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                .writeTo(response);
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        doGet(request, response);
    }

    private Reply answer(Request request) {
        try {
            return door.admit(request, calls.find(request));
        } catch (RuntimeException failure) {
            return Json.refusal(Outage.noting(Failures.explain(failure)), request.isMultipart());
        }
    }
}
