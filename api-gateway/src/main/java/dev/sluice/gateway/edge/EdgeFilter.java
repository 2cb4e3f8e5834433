package dev.sluice.gateway.edge;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.client.ClientAddress;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Problems;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Comes before all else, on every path. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class EdgeFilter extends HttpFilter {

    /** A page replaces the content policy with one that allows what it needs. */
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
            "X-Content-Type-Options", "nosniff",
            "X-Frame-Options", "DENY",
            "Referrer-Policy", "same-origin",
            "Cross-Origin-Resource-Policy", "same-origin");

    private static final Set<String> READING = Set.of("GET", "HEAD");

    private final transient TrustedProxies proxies;
    private final transient Problems problems;

    EdgeFilter(@Value("${" + TrustedProxies.SETTING + ":}") List<String> proxies, Problems problems) {
        this.proxies = new TrustedProxies(proxies);
        this.problems = problems;
    }

    @Override
    protected void doFilter(HttpServletRequest received, HttpServletResponse response, FilterChain rest)
            throws IOException, ServletException {
        HttpServletRequest request = proxies.unwrap(received);
        ClientAddress.set(request, request.getRemoteAddr());
        HEADERS.forEach(response::setHeader);
        if (request.isSecure()) {
            response.setHeader("Strict-Transport-Security", "max-age=31536000");
        }
        if (isForgeableChange(request)) {
            problems.write(
                    response,
                    new ApiException(
                            ErrorCode.FORBIDDEN,
                            "A page of another site may not make this call. If the page is Sluice's own, have the proxy"
                                    + " in front pass the Host header on."));
        } else {
            rest.doFilter(request, response);
        }
    }

    /** No browser adds a bearer token by itself. Azkaban's API, which changes things by GET too, has its own check. */
    private static boolean isForgeableChange(HttpServletRequest request) {
        return !READING.contains(request.getMethod())
                && request.getServletPath().startsWith("/api/")
                && !StringUtils.startsWithIgnoreCase(request.getHeader(HttpHeaders.AUTHORIZATION), "Bearer ")
                && CrossSite.isOriginOf(request);
    }
}
