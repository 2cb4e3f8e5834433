package dev.sluice.gateway.azkaban;

import dev.sluice.gateway.azkaban.login.Door;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Outage;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.azkaban.wire.RequestReader;
import dev.sluice.platform.problem.Failures;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;

@Controller
class AzkabanController {
    private final RequestReader reader;
    private final CallRegistry calls;
    private final Door door;

    AzkabanController(RequestReader reader, CallRegistry calls, Door door) {
        this.reader = reader;
        this.calls = calls;
        this.door = door;
    }

    @RequestMapping(
            path = {"/", "/index", "/manager", "/executor", "/schedule", "/flowtrigger"},
            method = {RequestMethod.GET, RequestMethod.POST})
    void serve(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Outage.shownIn(reader.read(request, this::answer), request)
                .withHeader(HttpHeaders.CACHE_CONTROL, "no-store")
                .writeTo(response);
    }

    private Reply answer(Request request) {
        try {
            return door.admit(request, calls.find(request));
        } catch (RuntimeException failure) {
            return Json.refusal(Outage.noting(Failures.explain(failure)), request.isMultipart());
        }
    }
}
