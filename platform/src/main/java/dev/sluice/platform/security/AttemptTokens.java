package dev.sluice.platform.security;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import tools.jackson.databind.json.JsonMapper;

/**
 * The tokens with which an executor fetches the archive and the secrets of one attempt. They travel over Kafka, so each
 * is good only together with a proof by the {@link ExecutorKey} that it names.
 */
public final class AttemptTokens {

    /** All that an executor can call, and nobody else. */
    public static final String PATH = "/internal/v1/attempt";

    static final String AUDIENCE = "sluice-attempt";
    static final char BEFORE_PROOF = '~';

    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final String ENCODED_HEADER = new JWSHeader(JWSAlgorithm.HS256).toBase64URL() + ".";

    private final Mac signer;
    private final TokenCheck<AttemptCaller> tokens;
    private final TokenCheck<String> proofs = ExecutorKey.proofs();

    public AttemptTokens(ServiceTokens services) {
        SecretKey key = services.key();
        signer = Hmac.sha256(key.getEncoded());
        tokens = new TokenCheck<>(
                NimbusJwtDecoder.withSecretKey(key).build(), ServiceTokens.ISSUER, AUDIENCE, AttemptCaller::new);
    }

    /** Good for five minutes. The run loop signs one for every job, so this goes past the slower JWT builders. */
    public String issue(String executor, long task, long project, int version, Instant now) {
        Map<String, Object> claims = Map.ofEntries(
                Map.entry("iss", ServiceTokens.ISSUER),
                Map.entry("aud", AUDIENCE),
                Map.entry("sub", executor),
                Map.entry("exp", now.plus(RenewedToken.LIFETIME).getEpochSecond()),
                Map.entry(AttemptCaller.TASK, task),
                Map.entry(AttemptCaller.PROJECT, project),
                Map.entry(AttemptCaller.VERSION, version));
        String content =
                ENCODED_HEADER + BASE64.encodeToString(JsonMapper.shared().writeValueAsBytes(claims));
        synchronized (signer) {
            return content + "." + BASE64.encodeToString(signer.doFinal(content.getBytes(StandardCharsets.US_ASCII)));
        }
    }

    AttemptCaller check(String presented) {
        int split = presented.indexOf(BEFORE_PROOF);
        if (split < 0) {
            throw TokenCheck.invalid();
        }
        AttemptCaller caller = tokens.check(presented.substring(0, split));
        if (!caller.getName().equals(proofs.check(presented.substring(split + 1)))) {
            throw new InvalidBearerTokenException("The attempt was placed on another executor.");
        }
        return caller;
    }
}
