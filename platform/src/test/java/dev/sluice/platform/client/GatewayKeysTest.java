package dev.sluice.platform.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.platform.security.UserTokens;
import dev.sluice.platform.testing.TestLogin;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.web.client.RestClient;

class GatewayKeysTest {
    private final JWKSet first = TestLogin.newSigner().publicKeys();
    private final JWKSet second = TestLogin.newSigner().publicKeys();
    private volatile JWKSet published = first;

    @Test
    void aNewKeyWorksAtOnceAndAWithdrawnOneIsDroppedThoughNoTokenNamesAnother() throws Exception {
        var gateway = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        gateway.createContext(UserTokens.JWKS_PATH, exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(published.toString().getBytes(UTF_8));
            }
        });
        gateway.start();
        try {
            var keys = new GatewayKeys(
                    RestClient.create("http://127.0.0.1:" + gateway.getAddress().getPort()), Duration.ofMillis(50));
            assertThat(keys.get(naming(first), null)).hasSize(1);
            published = second;
            assertThat(keys.get(naming(second), null)).hasSize(1);

            published = first;

            await().until(() -> keys.get(naming(second), null).isEmpty());
        } finally {
            gateway.stop(0);
        }
    }

    private static JWKSelector naming(JWKSet one) {
        return new JWKSelector(
                new JWKMatcher.Builder().keyID(one.getKeys().get(0).getKeyID()).build());
    }
}
