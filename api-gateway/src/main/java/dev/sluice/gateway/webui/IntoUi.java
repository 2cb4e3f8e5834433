package dev.sluice.gateway.webui;

import dev.sluice.gateway.azkaban.wire.Endpoint;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Sends a browser on from Azkaban's pages. The UI finds the page that their path and query stand for. */
final class IntoUi extends HttpFilter {

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain rest)
            throws IOException, ServletException {
        String path = request.getRequestURI();
        if ((Endpoint.PATHS.contains(path) || path.equals("/history")) && isVisitByBrowser(request)) {
            String query = request.getQueryString();
            response.setStatus(HttpServletResponse.SC_FOUND);
            response.setHeader(HttpHeaders.LOCATION, "/ui" + path + (query == null ? "" : "?" + query));
        } else {
            rest.doFilter(request, response);
        }
    }

    /** Java's own HTTP client asks for {@code text/html} too, but only a browser names XHTML. */
    private static boolean isVisitByBrowser(HttpServletRequest request) {
        String accepted = Objects.toString(request.getHeader(HttpHeaders.ACCEPT), "");
        return request.getMethod().equals("GET")
                && accepted.contains(MediaType.APPLICATION_XHTML_XML_VALUE)
                && Stream.of("ajax", "logout", "delete", "download").noneMatch(request.getParameterMap()::containsKey);
    }
}
