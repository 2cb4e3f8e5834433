package dev.sluice.scheduler.alert.send;

import dev.sluice.platform.security.Hmac;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.lang3.Strings;

/**
 * Where a webhook is, and what its messages are signed with. Both are secret.
 *
 * @param secret empty if they are not signed
 */
public record Hook(String url, String secret) {
    public static final int SHORTEST_SECRET = 16;

    public static boolean isWebUrl(String text) {
        try {
            var url = new URI(text);
            return Strings.CI.equalsAny(url.getScheme(), "http", "https")
                    && url.getHost() != null
                    && url.getPort() <= 0xFFFF
                    && url.getUserInfo() == null
                    && url.getFragment() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /** As headers. It covers the time, so that a recorded request soon becomes useless. */
    public Map<String, String> signatureOf(String body, Instant now) {
        String time = Long.toString(now.getEpochSecond());
        String signature = HexFormat.of().formatHex(Hmac.sha256(secret, time + "." + body));
        return Map.of("Sluice-Timestamp", time, "Sluice-Signature", "sha256=" + signature);
    }

    public boolean isSigned() {
        return !secret.isEmpty();
    }

    @Override
    public String toString() {
        return "a webhook";
    }
}
