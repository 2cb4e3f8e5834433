package dev.sluice.platform.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.platform.launch.SettingException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.List;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.security.oauth2.jwt.NimbusJwtEncoder;

/** Signs this service's short-lived tokens with HS256. */
public final class ServiceTokens {
    static final String ISSUER = "sluice-service";
    static final String AUDIENCE = "sluice-internal";

    private static final int SHORTEST_SECRET = 16;

    private final String service;
    private final SecretKey key;
    private final RenewedToken token = new RenewedToken(this::sign);

    public ServiceTokens(String service, String secret) {
        if (secret.strip().length() < SHORTEST_SECRET) {
            throw new SettingException(
                    "sluice.service-secret is not set, or is shorter than %d characters.".formatted(SHORTEST_SECRET),
                    "Give every service but the executors the same random value in SLUICE_SERVICE_SECRET, such as the output of"
                            + " 'openssl rand -hex 32'.");
        }
        this.service = service;
        this.key = new SecretKeySpec(sha256(secret.strip()), "HmacSHA256");
    }

    public String current() {
        return token.current();
    }

    SecretKey key() {
        return key;
    }

    private String sign(Instant expiry) {
        var claims = JwtClaimsSet.builder()
                .issuer(ISSUER)
                .audience(List.of(AUDIENCE))
                .subject(service)
                .expiresAt(expiry);
        return NimbusJwtEncoder.withSecretKey(key)
                .build()
                .encode(JwtEncoderParameters.from(claims.build()))
                .getTokenValue();
    }

    private static byte[] sha256(String secret) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256", e);
        }
    }
}
