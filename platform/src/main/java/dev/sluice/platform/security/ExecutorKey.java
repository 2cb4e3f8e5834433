package dev.sluice.platform.security;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/**
 * An executor's key pair. The executor's id is the fingerprint of the public half, so nobody has to be told the key, and
 * nobody else can prove to be that executor.
 */
public final class ExecutorKey {

    private static final String ISSUER = "sluice-executor";
    private static final String AUDIENCE = "sluice-executor-proof";

    private final ECKey key;
    private final String id;
    private final RenewedToken proof = new RenewedToken(this::sign);

    private ExecutorKey(ECKey key) throws JOSEException {
        this.key = key;
        this.id = key.computeThumbprint().toString();
    }

    public static ExecutorKey generate() {
        try {
            return new ExecutorKey(new ECKeyGenerator(Curve.P_256).generate());
        } catch (JOSEException e) {
            throw new IllegalStateException("Every JVM has P-256", e);
        }
    }

    public static ExecutorKey parse(String text) throws ParseException, JOSEException {
        return new ExecutorKey(ECKey.parse(text));
    }

    /** With the private half. */
    public String text() {
        return key.toJSONString();
    }

    public String executorId() {
        return id;
    }

    /** The bearer token for a call about an attempt. Other executors can read the attempt's token, but not the proof. */
    public String present(String attemptToken) {
        return attemptToken + AttemptTokens.BEFORE_PROOF + proof.current();
    }

    /** Gives the id of the executor that made a proof. */
    static TokenCheck<String> proofs() {
        var processor = new DefaultJWTProcessor<SecurityContext>();
        processor.setJWSKeySelector((header, context) -> {
            try {
                return header.getJWK() instanceof ECKey own ? List.of(own.toPublicKey()) : List.of();
            } catch (JOSEException unusable) {
                return List.of();
            }
        });
        return new TokenCheck<>(new NimbusJwtDecoder(processor), ISSUER, AUDIENCE, ExecutorKey::signerOf);
    }

    private static String signerOf(Jwt proof) {
        try {
            JWSHeader header = SignedJWT.parse(proof.getTokenValue()).getHeader();
            return header.getJWK().computeThumbprint().toString();
        } catch (ParseException | JOSEException e) {
            throw TokenCheck.invalid();
        }
    }

    private String sign(Instant expiry) {
        var signed = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).jwk(key.toPublicJWK()).build(),
                new JWTClaimsSet.Builder()
                        .issuer(ISSUER)
                        .audience(AUDIENCE)
                        .subject(id)
                        .claim("exp", expiry.getEpochSecond())
                        .build());
        try {
            signed.sign(new ECDSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException("The executor's key cannot sign", e);
        }
        return signed.serialize();
    }
}
