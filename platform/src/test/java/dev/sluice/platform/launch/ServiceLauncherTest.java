package dev.sluice.platform.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.embedded.Database;
import dev.sluice.embedded.Loopback;
import dev.sluice.embedded.TestServers;
import dev.sluice.platform.sample.Sample;
import dev.sluice.platform.sample.SampleService;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.ConfigurableApplicationContext;

class ServiceLauncherTest {
    @Test
    void aServiceReadsItsOwnFileAheadOfTheSharedDefaults() {
        var settings = Sample.shared().context().getEnvironment();

        assertThat(settings.getProperty("server.address")).isEqualTo("127.0.0.1");
        assertThat(settings.getProperty("server.tomcat.threads.min-spare")).isEqualTo("3");
    }

    @Test
    void servicesStartSideBySideWithMetricsOfTheirOwn() {
        var starting = CompletableFuture.supplyAsync(() -> Sample.start(Loopback.freePort(), Map.of()));
        try (var first = Sample.start(Loopback.freePort(), Map.of());
                var second = starting.join()) {
            first.bean(MeterRegistry.class).counter("only.here").increment();

            assertThat(first.get("/actuator/prometheus", null).body()).contains("only_here");
            assertThat(second.get("/actuator/prometheus", null).body())
                    .contains("jvm_")
                    .doesNotContain("only_here");
        }
    }

    @Test
    void aStartBeginsAgainIfItsDatabaseGoesAwayButNotIfAStatementIsWrong() {
        Database database = TestServers.freshDatabase("launch");
        var statements = new ArrayDeque<>(List.of("select pg_terminate_backend(pg_backend_pid())", "select 1"));

        try (var started = startRunning(statements, database)) {
            assertThat(started.isRunning()).isTrue();
            assertThat(statements).isEmpty();
        }

        statements.addAll(List.of("select nonsense", "select 1"));
        assertThatThrownBy(() -> startRunning(statements, database)).hasRootCauseInstanceOf(SQLException.class);
    }

    /** Each start runs the next statement. */
    private static ConfigurableApplicationContext startRunning(Queue<String> statements, Database database) {
        return ServiceLauncher.start(
                SampleService.class,
                Map.of("server.port", 0, "sluice.service-secret", "the secret that the samples share"),
                context -> context.registerBean(InitializingBean.class, () -> () -> {
                    try (var connection = database.connect();
                            var sql = connection.createStatement()) {
                        sql.execute(statements.remove());
                    }
                }));
    }

    @Test
    void thereIsNoDefaultSecret() {
        assertThatThrownBy(() -> Sample.start(Loopback.freePort(), Map.of("sluice.service-secret", "")))
                .rootCause()
                .isInstanceOf(SettingException.class)
                .hasMessageStartingWith("sluice.service-secret is not set");
    }
}
