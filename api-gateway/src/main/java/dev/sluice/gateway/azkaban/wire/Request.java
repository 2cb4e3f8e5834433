package dev.sluice.gateway.azkaban.wire;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.edge.CrossSite;
import dev.sluice.platform.problem.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.converter.multipart.FilePart;
import org.springframework.util.StringUtils;

/** A request to the API. Its parameters are the same whether they came in the query, a form or parts. */
public final class Request {
    private final HttpServletRequest http;
    private final Map<String, String> parameters;
    private final @Nullable FilePart file;

    Request(HttpServletRequest http, Map<String, String> parameters, @Nullable FilePart file) {
        this.http = http;
        this.parameters = parameters;
        this.file = file;
    }

    public Endpoint endpoint() {
        return Endpoint.at(http.getServletPath());
    }

    public boolean isPost() {
        return http.getMethod().equals("POST");
    }

    public boolean isMultipart() {
        return RequestReader.isMultipart(http);
    }

    public String address() {
        return http.getRemoteAddr();
    }

    public boolean isCrossSite() {
        return CrossSite.isOriginOf(http);
    }

    public boolean isSecure() {
        return http.isSecure();
    }

    /** Whether the parameter is part of the URL, where proxies and browsers record it. */
    public boolean hasInUrl(String name) {
        String query = http.getQueryString();
        return query != null && ("&" + query).contains("&" + name + "=");
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(http.getHeader(name));
    }

    /** Every value of a cookie. The servlet API would drop Azkaban's message cookies, which hold spaces. */
    public List<String> cookies(String name) {
        var values = new ArrayList<String>();
        for (String header : Collections.list(http.getHeaders(HttpHeaders.COOKIE))) {
            for (String cookie : StringUtils.tokenizeToStringArray(header, ";")) {
                if (cookie.startsWith(name + "=")) {
                    values.add(cookie.substring(name.length() + 1).replace("\"", ""));
                }
            }
        }
        return values;
    }

    /** The part named {@code file}. */
    public Optional<FilePart> file() {
        return Optional.ofNullable(file);
    }

    public boolean has(String name) {
        return parameters.containsKey(name);
    }

    public Optional<String> optional(String name) {
        return Optional.ofNullable(parameters.get(name));
    }

    public String text(String name) {
        return optional(name).orElseThrow(() -> invalid("Missing required parameter '" + name + "'."));
    }

    /** Anything but {@code true}, in any letter case, is false. */
    public boolean isTrue(String name) {
        return Boolean.parseBoolean(text(name));
    }

    public boolean isTrue(String name, boolean ifAbsent) {
        return has(name) ? isTrue(name) : ifAbsent;
    }

    public long number(String name) {
        String text = text(name);
        try {
            return Long.parseLong(text.strip());
        } catch (NumberFormatException e) {
            throw invalid("Parameter '" + name + "' must be a whole number, not '" + text + "'.");
        }
    }

    /** A number of things or bytes. */
    public int count(String name) {
        long count = number(name);
        if (count < 0 || count > Integer.MAX_VALUE) {
            throw invalid("Parameter '" + name + "' must be from 0 to " + Integer.MAX_VALUE + ", not " + count + ".");
        }
        return (int) count;
    }

    public int count(String name, int ifAbsent) {
        return has(name) ? count(name) : ifAbsent;
    }

    /** The parameters {@code group[key]}, by key. */
    public Map<String, String> group(String group) {
        String opening = group + "[";
        var members = new LinkedHashMap<String, String>();
        parameters.forEach((name, value) -> {
            if (name.startsWith(opening) && name.endsWith("]")) {
                members.put(name.substring(opening.length(), name.length() - 1), value);
            }
        });
        return members;
    }

    public static ApiException invalid(String why) {
        return new ApiException(ErrorCode.INVALID_REQUEST, why);
    }
}
