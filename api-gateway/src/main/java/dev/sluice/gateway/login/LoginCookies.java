package dev.sluice.gateway.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;

/** The cookies of a browser's login. No script can read them, and they go to the login routes alone. */
final class LoginCookies {
    static final String REFRESH = "sluice.refresh";
    /** Outlives the login, and opens nothing: it only keeps others' failed logins from counting against this browser. */
    static final String BROWSER = "sluice.browser";

    static final String PATH = "/api/v1/login";

    private LoginCookies() {}

    /** It is good for one thing: a token, in a reply that another site cannot read. */
    static ResponseCookie.ResponseCookieBuilder refresh(String secret, HttpServletRequest request) {
        return named(REFRESH, secret, request).sameSite("Strict");
    }

    static ResponseCookie.ResponseCookieBuilder browser(String secret, HttpServletRequest request) {
        return named(BROWSER, secret, request).sameSite("Strict").maxAge(Duration.ofDays(90));
    }

    static ResponseCookie.ResponseCookieBuilder named(String name, String value, HttpServletRequest request) {
        return ResponseCookie.from(name, value)
                .path(request.getContextPath() + PATH)
                .httpOnly(true)
                .secure(request.isSecure());
    }

    static void set(ResponseCookie.ResponseCookieBuilder cookie, HttpServletResponse response) {
        response.addHeader(HttpHeaders.SET_COOKIE, cookie.build().toString());
    }
}
