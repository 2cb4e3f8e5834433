package dev.sluice.platform.security;

import static dev.sluice.platform.sample.Sample.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.embedded.Loopback;
import dev.sluice.platform.sample.Sample;
import dev.sluice.platform.sample.SampleService;
import dev.sluice.platform.testing.TestLogin;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SecurityTest {
    private final Sample service = Sample.shared();
    private final String serviceToken = service.bean(ServiceTokens.class).current();

    @Test
    void eachKindOfTokenOpensItsOwnPathsOnly() {
        assertThat(service.get("/api/v1/me", ADMIN).body()).isEqualTo("ana");
        assertThat(service.get("/internal/v1/me", serviceToken).body()).isEqualTo("sample-service");

        assertThat(service.get("/api/v1/me", serviceToken).problem()).startsWith("401 UNAUTHENTICATED");
        assertThat(service.get("/internal/v1/me", ADMIN).problem()).startsWith("401 UNAUTHENTICATED");
    }

    @Test
    void aTokenCarriesTheWholeIdentity() {
        var scope = new Scope(Set.of(Permission.READ), List.of("sales"));
        var user = new Identity("zoë", Set.of("ops"), Set.of(Permission.EXECUTE), Set.of("etl"), scope);
        String token =
                SampleService.SIGNER.issue(user, Instant.now().plusSeconds(600)).getTokenValue();

        assertThat(service.bean(UserCheck.class).check(token).identity()).isEqualTo(user);
    }

    @Test
    void aCallWithoutATokenIsToldHowToSendOne() {
        assertThat(service.get("/api/v1/me", null).problem())
                .startsWith("401 UNAUTHENTICATED")
                .contains("Bearer");
        assertThat(service.get("/internal/v1/me", null).problem()).startsWith("401 UNAUTHENTICATED");
    }

    @Test
    void neitherAReplyNorARefusalMayBeCachedSniffedOrFramed() {
        Sample.Reply refusal = service.get("/api/v1/me", "garbage");

        assertThat(refusal.header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(List.of(service.get("/api/v1/me", ADMIN), refusal)).allSatisfy(reply -> {
            assertThat(reply.header("Cache-Control")).contains("no-store");
            assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
            assertThat(reply.header("X-Frame-Options")).isEqualTo("DENY");
        });
    }

    @Test
    void tokensOfAnotherInstallationAreRefused() {
        String foreignService = new ServiceTokens("other", "another installation's secret").current();

        assertThat(service.get("/api/v1/me", TestLogin.adminToken()).problem()).startsWith("401 UNAUTHENTICATED");
        assertThat(service.get("/api/v1/me", "garbage").problem()).startsWith("401 UNAUTHENTICATED");
        assertThat(service.get("/internal/v1/me", foreignService).problem()).startsWith("401 UNAUTHENTICATED");
    }

    @Test
    void aUserWithoutTheAdminRoleIsForbidden() {
        assertThat(service.get("/api/v1/me", Sample.token("bo")).problem()).startsWith("403 FORBIDDEN");
    }

    @Test
    void aTokenThatWasAcceptedStillExpires() {
        service.get("/api/v1/me", ADMIN);
        String token = SampleService.SIGNER
                .issue(Identity.of("ana", Permission.ADMIN), Instant.now().plusSeconds(3))
                .getTokenValue();
        assertThat(service.get("/api/v1/me", token).status()).isEqualTo(200);

        await().untilAsserted(() -> assertThat(service.get("/api/v1/me", token).problem())
                .startsWith("401 UNAUTHENTICATED: The token has expired"));
    }

    @Test
    void probesAndMetricsNeedNoToken() {
        assertThat(service.get("/actuator/health/liveness", null).body()).contains("UP");
        assertThat(service.get("/actuator/health/readiness", null).body()).contains("UP");
        assertThat(service.get("/actuator/prometheus", null).body()).contains("jvm_memory_used_bytes");
        assertThat(service.get("/actuator/env", null).status()).isEqualTo(404);
    }

    @Test
    void theGatewayMayStartLateAndGoAwayAgain() {
        int gatewayPort = Loopback.freePort();
        try (var early =
                Sample.start(Loopback.freePort(), Map.of("sluice.services.gateway", Sample.urlOf(gatewayPort)))) {
            assertThat(early.get("/api/v1/me", ADMIN).problem())
                    .startsWith("503 UNAVAILABLE")
                    .contains("gateway");

            var gateway = Sample.start(gatewayPort, Map.of());
            assertThat(early.get("/api/v1/me", ADMIN).body()).isEqualTo("ana");
            gateway.close();

            assertThat(early.get("/api/v1/me", Sample.token("cy", Permission.ADMIN))
                            .body())
                    .isEqualTo("cy");
        }
    }
}
