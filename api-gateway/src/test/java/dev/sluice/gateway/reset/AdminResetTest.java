package dev.sluice.gateway.reset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.embedded.TestServers;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdminResetTest extends GatewayScenario {
    @Test
    void aDisabledDemotedAndThrottledAdminGetsBackInAndNobodyElseGains() {
        var settings = new HashMap<>(SETTINGS);
        Map<String, String> database = TestServers.freshDatabase("reset").springProperties();
        settings.putAll(database);
        try (var running = Gateway.start(settings)) {
            Client before = running.as("admin", PASSWORD);
            before.send("PUT", "/api/v1/roles/boss", "{permissions: ['ADMIN']}");
            before.send("POST", "/api/v1/users", "{name: 'boss', password: 'long enough', roles: ['boss']}");
            before.send("POST", "/api/v1/users", "{name: 'bo', password: 'long enough', roles: ['admin']}");
            Client boss = running.as("boss", "long enough");
            boss.send("PUT", "/api/v1/roles/admin", "{permissions: ['READ']}").expect(200);
            boss.send("PATCH", "/api/v1/users/admin", "{disabled: true}").expect(200);
            IntStream.range(0, 5).forEach(n -> running.logIn("admin", "forgotten"));

            String password = AdminReset.in(
                    database.get("spring.datasource.url"),
                    database.get("spring.datasource.username"),
                    database.get("spring.datasource.password"),
                    Optional.empty());

            Client after = running.as("admin", password);
            await().until(() -> after.get("/api/v1/users").status() == 200);
            assertThat(before.isLoggedIn()).isFalse();
            running.as("bo", "long enough").get("/api/v1/users").expect(403);
            assertAudited("sluice resetAdminPassword DONE");
        }
    }
}
