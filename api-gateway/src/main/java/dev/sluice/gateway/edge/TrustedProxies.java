package dev.sluice.gateway.edge;

import dev.sluice.platform.launch.SettingException;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.security.web.util.matcher.IpAddressMatcher;
import org.springframework.util.StringUtils;

/** The reverse proxies whose {@code X-Forwarded-*} headers are believed. Anybody else's are ignored. */
final class TrustedProxies {

    static final String SETTING = "sluice.trusted-proxies";

    /** Nothing that would be looked up as a name. Some proxies add the client's port. */
    private static final Pattern ADDRESS =
            Pattern.compile("((?:(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(?:25[0-5]|2[0-4]\\d|1?\\d?\\d))(?::\\d+)?"
                    + "|\\[?(\\p{XDigit}{0,4}:[\\p{XDigit}:.]{1,40})(?:](?::\\d+)?)?");

    private final List<IpAddressMatcher> ranges;

    TrustedProxies(List<String> addresses) {
        ranges = addresses.stream().map(TrustedProxies::range).toList();
    }

    /** The request as its client made it. */
    HttpServletRequest unwrap(HttpServletRequest request) {
        return includes(request.getRemoteAddr()) ? new ForwardedRequest(request, clientOf(request)) : request;
    }

    /** Each proxy appends whom it heard from, so all before the last stranger is the stranger's own invention. */
    private String clientOf(HttpServletRequest request) {
        String[] hops = StringUtils.tokenizeToStringArray(
                String.join(",", Collections.list(request.getHeaders("X-Forwarded-For"))), ",");
        String client = request.getRemoteAddr();
        for (int i = hops.length - 1; i >= 0 && includes(client); i--) {
            var hop = ADDRESS.matcher(hops[i]);
            if (!hop.matches()) {
                break;
            }
            client = hop.group(1) == null ? hop.group(2) : hop.group(1);
        }
        return client;
    }

    private boolean includes(String address) {
        try {
            return !ranges.isEmpty() && ranges.stream().anyMatch(range -> range.matches(address));
        } catch (IllegalArgumentException notAnAddress) {
            return false;
        }
    }

    private static IpAddressMatcher range(String text) {
        try {
            return new IpAddressMatcher(text.strip());
        } catch (IllegalArgumentException e) {
            throw new SettingException(
                    "'%s' in %s is no IP address or range.".formatted(text, SETTING),
                    "Write it like 127.0.0.1, ::1 or 10.0.0.0/8.");
        }
    }
}
