package dev.sluice.gateway.edge;

import jakarta.servlet.http.HttpServletRequest;
import java.util.Objects;
import org.springframework.http.HttpHeaders;

/** Reads what browsers say about where a request comes from. Scripts say nothing, and pass. */
public final class CrossSite {
    private CrossSite() {}

    public static boolean isOriginOf(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            // "none" is an address that the user typed.
            return !site.equals("same-origin") && !site.equals("none");
        }
        // Over plain HTTP browsers send only the two older headers, and a page can have them leave out both.
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String address = origin == null ? request.getHeader(HttpHeaders.REFERER) : origin;
        return address == null ? isFromBrowser(request) : !isOnHost(address, request);
    }

    /** The scheme is not compared, since a proxy that is not known may have ended TLS. */
    private static boolean isOnHost(String address, HttpServletRequest request) {
        String[] schemeToHost = address.split("/", 4);
        return schemeToHost.length > 2 && schemeToHost[2].equalsIgnoreCase(request.getHeader(HttpHeaders.HOST));
    }

    /** Scripts often borrow a browser's name, but seldom its languages as well. */
    private static boolean isFromBrowser(HttpServletRequest request) {
        return Objects.toString(request.getHeader(HttpHeaders.USER_AGENT), "").startsWith("Mozilla/")
                && request.getHeader(HttpHeaders.ACCEPT_LANGUAGE) != null;
    }
}
