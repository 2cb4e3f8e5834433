package dev.sluice.gateway.edge;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** A request that a trusted proxy has passed on, with the address, scheme and host that its client used. */
final class ForwardedRequest extends HttpServletRequestWrapper {

    private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");

    private final String client;
    private final boolean secure;
    private final String host;
    private final int port;

    ForwardedRequest(HttpServletRequest request, String client) {
        super(request);
        this.client = client;
        secure = forwarded(request, "Proto").map("https"::equalsIgnoreCase).orElse(request.isSecure());
        Matcher named = HOST_AND_PORT.matcher(
                forwarded(request, "Host").orElse(Objects.toString(request.getHeader(HttpHeaders.HOST), "")));
        boolean isNamed = named.matches();
        host = isNamed ? named.group(1) : request.getServerName();
        port = Optional.ofNullable(isNamed ? named.group(2) : null)
                .or(() -> forwarded(request, "Port").filter(number -> number.matches("\\d{1,5}")))
                .map(Integer::valueOf)
                .orElse(usualPort());
    }

    /** Of several proxies, the first is the one that the client spoke to. */
    private static Optional<String> forwarded(HttpServletRequest request, String what) {
        return Optional.ofNullable(request.getHeader("X-Forwarded-" + what))
                .map(values -> StringUtils.substringBefore(values, ',').strip());
    }

    @Override
    public String getRemoteAddr() {
        return client;
    }

    @Override
    public boolean isSecure() {
        return secure;
    }

    @Override
    public String getScheme() {
        return secure ? "https" : "http";
    }

    @Override
    public String getServerName() {
        return host;
    }

    @Override
    public int getServerPort() {
        return port;
    }

    @Override
    public StringBuffer getRequestURL() {
        return new StringBuffer(getScheme() + "://" + authority() + getRequestURI());
    }

    @Override
    public @Nullable String getHeader(String name) {
        return name.equalsIgnoreCase(HttpHeaders.HOST) ? authority() : super.getHeader(name);
    }

    private String authority() {
        return port == usualPort() ? host : host + ":" + port;
    }

    private int usualPort() {
        return secure ? 443 : 80;
    }
}
