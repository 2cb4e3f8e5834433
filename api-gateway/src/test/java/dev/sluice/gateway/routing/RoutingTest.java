package dev.sluice.gateway.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.embedded.Loopback;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.gateway.fixture.StandIn;
import dev.sluice.platform.security.ServiceTokens;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoutingTest extends GatewayScenario {
    @ParameterizedTest
    @CsvSource({
        "/api/v1/projects, projects",
        "/api/v1/projects/sales/log, projects",
        "/api/v1/runs, scheduler",
        "/api/v1/runs/7/journal, scheduler",
        "/api/v1/executors, scheduler",
        "/api/v1/dispatch, scheduler",
        "/api/v1/alerts, scheduler",
        "/api/v1/alerts/channels/ops, scheduler",
        "/api/v1/runs/7/log, logs",
        "/api/v1/runs/7/log/download, logs",
        "/api/v1/runs/7/properties, logs"
    })
    void eachPathGoesToItsOwnerInTheCallersName(String path, String name) {
        StandIn owner = Map.of("projects", projects, "scheduler", scheduler, "logs", logs)
                .get(name);
        owner.answers("GET " + path, Map.of("from", name));

        assertThat(rest.get(path).field("from")).isEqualTo(name);
        assertThat(callerOf(owner).name()).isEqualTo("admin");
    }

    @Test
    void encodedPathsAndQueriesArriveUnchanged() {
        String target = "/api/v1/projects/a%7Cb%2Fc%25/flows/job?flow=%E6%8A%A5+x%2B&job=a%26b%3D&job=&flag";

        rest.get(target);

        assertThat(projects.lines()).containsExactly("GET " + target);
    }

    @Test
    void bracketsLeftRawInAQueryAreEncoded() {
        rest.get("/api/v1/runs/7/attempts?job=load[1]");

        assertThat(scheduler.lines()).containsExactly("GET /api/v1/runs/7/attempts?job=load%5B1%5D");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "application/zip"})
    void bodiesPassUnparsedBothWays(String contentType) {
        byte[] large = new byte[12 << 20];
        new Random(1).nextBytes(large);
        projects.answers("POST /api/v1/projects/sales/versions", large);

        var reply = rest.post("/api/v1/projects/sales/versions?fileName=s.zip", contentType, large);

        assertThat(projects.last().body()).isEqualTo(large);
        assertThat(projects.last().headers().getFirst("Expect")).isEqualTo("100-continue");
        assertThat(reply.body()).isEqualTo(large);
    }

    @Test
    void aServicesErrorIsPassedOnAsItIs() {
        scheduler.refuses("POST /api/v1/runs/7/kill", ErrorCode.RUN_ENDED);

        var reply = rest.post("/api/v1/runs/7/kill");

        assertThat(reply.status()).isEqualTo(409);
        assertThat(reply.field("code")).isEqualTo("RUN_ENDED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/executors", "/api/v1/runs/7/log/tail"})
    void aServiceThatHangsUpGives503(String path) {
        scheduler.handles("GET " + path, exchange -> exchange.close());
        logs.handles("GET " + path, exchange -> exchange.close());

        var reply = rest.get(path);

        assertThat(reply.status()).isEqualTo(503);
        assertThat(reply.field("code")).isEqualTo("UNAVAILABLE");
    }

    @Test
    void nothingIsPassedOnWithoutAToken() {
        assertThat(anonymous.get("/api/v1/runs").status()).isEqualTo(401);
        assertThat(ajax.get("/api/v1/runs").status()).isEqualTo(401);
        assertThat(anonymous.get("/api/v1/runs/7/log/tail").status()).isEqualTo(401);

        assertThat(scheduler.lines()).isEmpty();
        assertThat(logs.lines()).isEmpty();
    }

    @Test
    void internalCallsAreNotRoutedEvenForAService() {
        var service =
                gateway.withToken(gateway.context().getBean(ServiceTokens.class).current());

        assertThat(service.get("/internal/v1/executors").status()).isEqualTo(404);
        assertThat(scheduler.lines()).isEmpty();
    }

    @Test
    void aManagementPortTakesTheMetricsOffThePublicOneAndNeedsNoToken() {
        int port = Loopback.freePort();
        var settings = new HashMap<>(SETTINGS);
        settings.put("management.server.port", port);
        settings.put("management.server.address", "127.0.0.1");

        try (var second = Gateway.start(settings)) {
            var scraper = new Client("http://127.0.0.1:" + port, Map.of());
            assertThat(scraper.get("/actuator/prometheus").text()).contains("jvm_memory_used_bytes");
            assertThat(second.anonymous().get("/actuator/prometheus").status()).isEqualTo(404);
        }
    }

    @Test
    void metricsNeedATokenButProbesDoNot() {
        assertThat(anonymous.get("/actuator/prometheus").status()).isEqualTo(401);
        assertThat(rest.get("/actuator/prometheus").text()).contains("jvm_memory_used_bytes");
        assertThat(anonymous.get("/actuator/health/readiness").status()).isEqualTo(200);
    }
}
