package dev.sluice.gateway.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jwt.SignedJWT;
import dev.sluice.embedded.TestServers;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.platform.security.UserTokens;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeysTest extends GatewayScenario {
    @Test
    void aLoginsTokenIsVerifiedByThePublishedKey() throws Exception {
        var login = gateway.logIn("admin", PASSWORD);

        var token = SignedJWT.parse(login.field("token"));
        JWK key = publishedKeys().getKeyByKeyId(token.getHeader().getKeyID());
        assertThat(key.isPrivate()).isFalse();
        assertThat(token.verify(new RSASSAVerifier(key.toRSAKey()))).isTrue();
        assertThat(token.getJWTClaimsSet().getSubject()).isEqualTo("admin");
        assertThat(token.getJWTClaimsSet().getExpirationTime().toInstant())
                .isEqualTo(Instant.parse(login.field("expiresAt")));
    }

    @Test
    void aRotationEndsNoLoginAndARevocationEndsOnlyTheOldTokens() {
        var settings = new HashMap<>(SETTINGS);
        settings.putAll(TestServers.freshDatabase("rotation").springProperties());
        try (var one = Gateway.start(settings);
                var other = Gateway.start(settings)) {
            var login = one.logIn("admin", PASSWORD);
            String old = login.field("token");
            assertThat(other.withToken(old).isLoggedIn()).isTrue();

            var rotated =
                    one.withToken(old).send("POST", "/api/v1/keys/rotate", "{}").expect(200);

            String fresh = one.refresh(login.field("refreshToken")).field("token");
            assertThat(other.withToken(fresh).isLoggedIn()).isTrue();
            assertThat(other.withToken(old).isLoggedIn()).isTrue();
            assertThat(keyIdsAt(other)).hasSize(2).isEqualTo(rotated.json().findValuesAsString("id"));

            var revoked = one.withToken(fresh).send("POST", "/api/v1/keys/rotate?revoke=true", "{}");

            assertThat(one.withToken(old).isLoggedIn()).isFalse();
            await().until(() -> !other.withToken(fresh).isLoggedIn());
            assertThat(keyIdsAt(other)).hasSize(1).isEqualTo(revoked.json().findValuesAsString("id"));
            assertThat(other.withToken(
                                    other.refresh(login.field("refreshToken")).field("token"))
                            .isLoggedIn())
                    .isTrue();
        }
    }

    @Test
    void theDatabaseHoldsNoPasswordKeyOrSessionIdInClear() {
        String refreshToken = gateway.logIn("admin", PASSWORD).field("refreshToken");

        assertThat(sql.sql("select password_hash from users where name = 'admin'")
                        .query(String.class)
                        .single())
                .startsWith("{bcrypt}");
        assertThat(sql.sql("select encode(encrypted_key, 'escape') from signing_keys")
                        .query(String.class)
                        .single())
                .doesNotContain("\"kty\"");
        assertThat(sql.sql("select id_hash from sessions").query(String.class).list())
                .isNotEmpty()
                .doesNotContain(SESSION, refreshToken);
    }

    @Test
    void aGatewayWithAnotherKeySaysSoAndDoesNotStart() {
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.encryption-keys", "the key of another installation");

        assertThatThrownBy(() -> Gateway.start(settings))
                .rootCause()
                .hasMessageContaining("sluice.encryption-keys lacks the key");
    }

    private static List<String> keyIdsAt(Gateway at) {
        return at.anonymous().get(UserTokens.JWKS_PATH).json().findValuesAsString("kid");
    }
}
