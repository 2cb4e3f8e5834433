package dev.sluice.gateway.token;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.time.Instant;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class LoginTest extends GatewayScenario {
    @Test
    void theRightPasswordGivesATokenThatThePublishedKeyVerifies() throws Exception {
        var login = gateway.logIn("admin", PASSWORD);

        var token = SignedJWT.parse(login.field("token"));
        JWK key = JWKSet.parse(anonymous.get("/.well-known/jwks.json").text())
                .getKeyByKeyId(token.getHeader().getKeyID());
        assertThat(key.isPrivate()).isFalse();
        assertThat(token.verify(new RSASSAVerifier(key.toRSAKey()))).isTrue();
        assertThat(token.getJWTClaimsSet().getSubject()).isEqualTo("admin");
        assertThat(token.getJWTClaimsSet().getExpirationTime().toInstant())
                .isEqualTo(Instant.parse(login.field("expiresAt")));
    }

    @ParameterizedTest
    @CsvSource({"admin,wrong", "admin,''", "azkaban,azkaban"})
    void otherCredentialsAreRefusedAlike(String user, String password) {
        var refusal = gateway.logIn(user, password);

        assertThat(refusal.status()).isEqualTo(401);
        assertThat(refusal.field("detail")).isEqualTo("The user name or the password is wrong.");
    }

    @Test
    void theDatabaseHoldsNoPasswordKeyOrSessionIdInClear() {
        var sql = gateway.context().getBean(JdbcClient.class);

        assertThat(sql.sql("select password_hash from users")
                        .query(String.class)
                        .single())
                .startsWith("{bcrypt}");
        byte[] key = sql.sql("select encrypted_key from signing_keys")
                .query((row, number) -> row.getBytes(1))
                .single();
        assertThat(new String(key, ISO_8859_1)).doesNotContain("\"kty\"");
        assertThat(sql.sql("select id_hash from sessions").query(String.class).list())
                .isNotEmpty()
                .doesNotContain(SESSION);
    }

    @Test
    void aGatewayWithAnotherKeySaysSoAndDoesNotStart() {
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.encryption-keys", "the key of another installation");

        assertThatThrownBy(() -> Gateway.start(settings))
                .rootCause()
                .hasMessageContaining("sluice.encryption-keys lacks the key");
    }
}
