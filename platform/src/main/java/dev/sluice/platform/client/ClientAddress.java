package dev.sluice.platform.client;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Where a request came from. The gateway finds that out, and it travels with every call made for that request. */
public final class ClientAddress {

    public static final String HEADER = "Sluice-Client";

    private ClientAddress() {}

    /** From then on the header, which a client could have sent, is not looked at. */
    public static void set(HttpServletRequest request, String address) {
        request.setAttribute(HEADER, address);
    }

    public static String of(HttpServletRequest request) {
        return Optional.ofNullable((String) request.getAttribute(HEADER))
                .or(() -> Optional.ofNullable(request.getHeader(HEADER)))
                .orElseGet(request::getRemoteAddr);
    }

    /** Empty unless this thread is serving a request. */
    static Optional<String> current() {
        return RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes serving
                ? Optional.of(of(serving.getRequest()))
                : Optional.empty();
    }
}
