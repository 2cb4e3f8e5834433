package dev.sluice.platform.security;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.platform.sample.Sample;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class InternalTokensTest {

    private static final String SERVICE_ROUTE = "/internal/v1/me";
    private static final String ATTEMPT_ROUTE = AttemptTokens.PATH + "/me";
    private static final ServiceTokens STRANGER = new ServiceTokens("api-gateway", "another installation's secret");

    private final Sample service = Sample.shared();
    private final ServiceTokens own = service.bean(ServiceTokens.class);
    private final ExecutorKey executor = ExecutorKey.generate();
    private final String attempt = attemptToken(own, Instant.now());

    @Test
    void aRouteTakesOnlyTheServicesThatItNames() throws JOSEException {
        String gateway = signed(claims("api-gateway").build());

        assertThat(service.get(SERVICE_ROUTE, gateway).body()).isEqualTo("api-gateway");
        assertThat(service.get(SERVICE_ROUTE, signed(claims("log-service").build()))
                        .problem())
                .startsWith("403 FORBIDDEN: log-service is not among");
        assertThat(service.get("/internal/v1/bytes?mebibytes=0", gateway).status())
                .isEqualTo(403);
    }

    @Test
    void aServiceTokenThatIsExpiredUnsignedWronglySignedOrForAnotherAudienceIsRefused() throws JOSEException {
        var refused = List.of(
                signed(claims("api-gateway")
                        .claim("exp", Instant.now().getEpochSecond() - 1)
                        .build()),
                signed(claims("api-gateway").claim("exp", null).build()),
                new PlainJWT(claims("api-gateway").build()).serialize(),
                STRANGER.current(),
                signed(claims("api-gateway").audience(AttemptTokens.AUDIENCE).build()),
                attempt,
                executor.present(attempt));

        assertThat(refused).allMatch(token -> service.get(SERVICE_ROUTE, token).status() == 401);
    }

    @Test
    void anAttemptTokenServesOnlyItsOwnExecutor() {
        assertThat(service.get(ATTEMPT_ROUTE, executor.present(attempt)).body()).isEqualTo("version 3 of project 2");

        assertThat(service.get(ATTEMPT_ROUTE, attempt).status()).isEqualTo(401);
        assertThat(service.get(ATTEMPT_ROUTE, ExecutorKey.generate().present(attempt))
                        .problem())
                .isEqualTo("401 UNAUTHENTICATED: The attempt was placed on another executor.");
    }

    @Test
    void anAttemptTokenThatIsExpiredUnsignedWronglySignedOrForAnotherAudienceIsRefused() throws Exception {
        JWTClaimsSet good = SignedJWT.parse(attempt).getJWTClaimsSet();
        var refused = List.of(
                attemptToken(own, Instant.now().minus(RenewedToken.LIFETIME)),
                new PlainJWT(good).serialize(),
                attemptToken(STRANGER, Instant.now()),
                signed(new JWTClaimsSet.Builder(good)
                        .audience(ServiceTokens.AUDIENCE)
                        .build()));

        assertThat(service.get(ATTEMPT_ROUTE, executor.present(signed(good))).status())
                .isEqualTo(200);
        assertThat(refused)
                .allMatch(token ->
                        service.get(ATTEMPT_ROUTE, executor.present(token)).status() == 401);
        assertThat(service.get(ATTEMPT_ROUTE, own.current()).status()).isEqualTo(401);
    }

    @Test
    void aProofThatIsExpiredUnsignedOrMadeWithAnotherKeyIsRefused() throws Exception {
        SignedJWT good = SignedJWT.parse(executor.present("").substring(1));
        JWTClaimsSet claims = good.getJWTClaimsSet();
        var refused = List.of(
                proof(good, new JWTClaimsSet.Builder(claims).claim("exp", 1).build(), executor),
                new PlainJWT(claims).serialize(),
                proof(good, claims, ExecutorKey.generate()));

        assertThat(service.get(ATTEMPT_ROUTE, attempt + "~" + proof(good, claims, executor))
                        .status())
                .isEqualTo(200);
        assertThat(refused)
                .allMatch(proof ->
                        service.get(ATTEMPT_ROUTE, attempt + "~" + proof).status() == 401);
    }

    private String attemptToken(ServiceTokens signer, Instant at) {
        return new AttemptTokens(signer).issue(executor.executorId(), 1, 2, 3, at);
    }

    private static JWTClaimsSet.Builder claims(String service) {
        return new JWTClaimsSet.Builder()
                .issuer(ServiceTokens.ISSUER)
                .audience(ServiceTokens.AUDIENCE)
                .subject(service)
                .claim("exp", Instant.now().getEpochSecond() + 600);
    }

    private String signed(JWTClaimsSet claims) throws JOSEException {
        var token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        token.sign(new MACSigner(own.key()));
        return token.serialize();
    }

    private static String proof(SignedJWT like, JWTClaimsSet claims, ExecutorKey signer)
            throws JOSEException, ParseException {
        var proof = new SignedJWT(like.getHeader(), claims);
        proof.sign(new ECDSASigner(ECKey.parse(signer.text())));
        return proof.serialize();
    }
}
