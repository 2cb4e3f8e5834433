package dev.sluice.platform.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Message authentication codes, of text in UTF-8. */
public final class Hmac {
    private Hmac() {}

    /** @param key not empty */
    public static byte[] sha256(String key, String message) {
        return sha256(key.getBytes(UTF_8)).doFinal(message.getBytes(UTF_8));
    }

    static Mac sha256(byte[] key) {
        try {
            var mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has HmacSHA256", e);
        }
    }
}
