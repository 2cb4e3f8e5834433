package dev.sluice.gateway.azkaban.wire;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** Gives status 503 to the reply of a call that met an outage, in whatever shape that call words its errors. */
public final class Outage {
    private static final String MET = Outage.class.getName();

    private Outage() {}

    /** On the thread of the request. */
    public static ApiException noting(ApiException refusal) {
        RequestAttributes request = RequestContextHolder.getRequestAttributes();
        if (request != null && refusal.code() == ErrorCode.UNAVAILABLE) {
            request.setAttribute(MET, true, RequestAttributes.SCOPE_REQUEST);
        }
        return refusal;
    }

    public static Reply shownIn(Reply reply, HttpServletRequest request) {
        return request.getAttribute(MET) == null ? reply : reply.withStatus(HttpServletResponse.SC_SERVICE_UNAVAILABLE);
    }
}
