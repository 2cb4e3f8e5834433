package dev.sluice.systemtests.archive;

import static dev.sluice.systemtests.fixture.Waiting.await;

import dev.sluice.standalone.installation.Http;
import dev.sluice.standalone.installation.Wiring;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.WithCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** In the local cluster every service sees the libraries of all. Here each has only those in its own jar. */
class ServiceJarsTest extends WithCluster {
    private static final Map<String, String> MODULES = Map.of(
            "gateway-1", "api-gateway",
            "project-1", "project-service",
            "scheduler-1", "scheduler-service",
            "executor-1", "executor-service",
            "log-1", "log-service");

    @Test
    void theFiveJarsTogetherRunAFlow() {
        MODULES.keySet().forEach(cluster::killHard);
        List<Program> services = MODULES.keySet().stream().map(this::startJar).toList();
        try {
            MODULES.keySet().forEach(this::awaitReadiness);

            Run run = startHeldRun();
            ledger.open("go");

            assertEachJobRanOnce(run);
        } finally {
            services.forEach(service -> ProcessHandle.of(service.pid()).ifPresent(ProcessHandle::destroyForcibly));
            services.forEach(Program::exitCode);
        }
    }

    private Program startJar(String member) {
        String jar = "%1$s/target/sluice-%1$s-exec.jar".formatted(MODULES.get(member));
        return Program.start(
                List.of(
                        System.getProperty("java.home") + "/bin/java",
                        "@" + Program.CHECKOUT.resolve("deploy/jvm.options"),
                        "-jar",
                        Program.CHECKOUT.resolve(jar).toString(),
                        "--spring.config.additional-location=file:"
                                + cluster.folder().resolve("members/" + member + ".properties")),
                Map.of());
    }

    private void awaitReadiness(String member) {
        Map<String, String> settings = cluster.settings(member);
        String port = settings.getOrDefault(Wiring.INTERNAL_PORT, settings.get("server.port"));
        var service = Http.client("http://127.0.0.1:" + port).build();
        await(member)
                .atMost(Duration.ofMinutes(5))
                .ignoreExceptions()
                .untilAsserted(() -> service.get()
                        .uri("/actuator/health/readiness")
                        .retrieve()
                        .toBodilessEntity());
    }
}
