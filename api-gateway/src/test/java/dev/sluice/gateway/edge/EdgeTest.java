package dev.sluice.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.platform.client.ClientAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeTest extends GatewayScenario {

    @ParameterizedTest
    @ValueSource(strings = {"/", "/status", "/api/v1/me", "/api/v1/runs", "/no-such-page", "/actuator/health"})
    void everyReplyHasEachSecurityHeaderOnce(String path) {
        scheduler.handles("GET /api/v1/runs", exchange -> {
            exchange.getResponseHeaders().set("X-Frame-Options", "DENY");
            exchange.sendResponseHeaders(204, -1);
        });
        for (Client client : List.of(anonymous, rest)) {
            Client.Answer answer = client.get(path);

            assertThat(answer.header("Content-Security-Policy")).containsOnlyOnce("default-src 'none'");
            assertThat(answer.header("X-Content-Type-Options")).isEqualTo("nosniff");
            assertThat(answer.header("X-Frame-Options")).isEqualTo("DENY");
            assertThat(answer.header("Strict-Transport-Security")).isEmpty();
        }
    }

    @Test
    void whatAStrangerSaysOfItsAddressAndSchemeCountsForNothing() {
        scheduler.answers("GET /api/v1/runs", Map.of());
        Client liar = rest.with("X-Forwarded-For", "192.0.2.1")
                .with("X-Forwarded-Proto", "https")
                .with(ClientAddress.HEADER, "192.0.2.1");

        assertThat(liar.get("/api/v1/runs").header("Strict-Transport-Security")).isEmpty();
        assertThat(scheduler.last().headers().get(ClientAddress.HEADER)).containsExactly("127.0.0.1");
    }

    @Test
    void anotherSiteCanNeitherLogABrowserInNorUseItsRefreshCookie() {
        Client otherSite = anonymous.with("Origin", "http://other.example");

        assertThat(otherSite.send("POST", "/api/v1/login/refresh", "{}").status())
                .isEqualTo(403);
        assertThat(otherSite
                        .send("POST", "/api/v1/login?cookie=true", "{username: 'a', password: 'b'}")
                        .status())
                .isEqualTo(403);
        Client.Answer login = otherSite.post("/", "action=login", "username=admin", "password=" + PASSWORD);
        assertThat(login.field("error")).startsWith("CSRF validation failed.");
        assertThat(login.header("Set-Cookie")).isEmpty();

        assertThat(anonymous
                        .with("Origin", anonymous.url())
                        .send("POST", "/api/v1/login/refresh", "{}")
                        .status())
                .isEqualTo(401);
    }

    @Test
    void aBrowserThatHidesWhereItComesFromChangesNothing() {
        scheduler.answers("POST /api/v1/runs/88/kill", Map.of());
        Client script = ajax.with("User-Agent", "Mozilla/5.0");

        assertThat(script.with("Accept-Language", "en")
                        .get("/executor", "ajax=cancelFlow", "execid=88")
                        .field("error"))
                .startsWith("CSRF validation failed.");
        assertThat(scheduler.lines()).isEmpty();
        assertReply(script.get("/executor", "ajax=cancelFlow", "execid=88"), "{}");
    }

    @Test
    void ofTheActuatorOnlyTheProbesAreOpenAndTheySayLittle() {
        for (String path : List.of("/actuator", "/actuator/prometheus", "/actuator/env", "/internal/v1/openapi.json")) {
            assertThat(anonymous.get(path).status()).as(path).isEqualTo(401);
        }
        assertThat(anonymous.get("/actuator/health").json().propertyNames()).isSubsetOf("status", "groups");
        assertThat(anonymous.get("/actuator/health/db").status()).isEqualTo(404);
        assertThat(rest.get("/actuator/prometheus").status()).isEqualTo(200);
    }
}
