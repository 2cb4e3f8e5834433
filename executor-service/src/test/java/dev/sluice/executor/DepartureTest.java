package dev.sluice.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.executor.home.Home;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.platform.launch.ServiceLauncher;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** Stopping with {@code drain-on-stop}. Each test has a second executor, which it stops. */
class DepartureTest extends ExecutorScenario {
    @TempDir
    Path folder;

    private ConfigurableApplicationContext leaver;
    private String id;

    private void startWithPatience(String patience) {
        Map<String, String> settings = settings();
        settings.put("sluice.executor.data", folder.toString());
        settings.put("sluice.executor.drain-on-stop", patience);
        leaver = ServiceLauncher.start(ExecutorApplication.class, settings);
        id = leaver.getBean(Home.class).executorId();
        awaitHeartbeat(beat -> !beat.leaving());
    }

    private void awaitHeartbeat(Predicate<Report.Heartbeat> wanted) {
        Instant from = Instant.now();
        soon().until(() -> reports(Report.Heartbeat.class)
                .filter(beat -> beat.executor().equals(id) && beat.clock().isAfter(from))
                .anyMatch(wanted));
    }

    private long begin(String script) throws IOException {
        Order.Start order = task(newRun(), script);
        send(id, order);
        return order.task();
    }

    @Test
    void itGoesOnWorkingUntilItHoldsNothingAndTheSchedulerLetsItGo() throws IOException {
        startWithPatience("1h");
        long first = begin("echo begun; hold");
        awaitLog(first, "begun");

        var stopped = CompletableFuture.runAsync(leaver::close);
        awaitHeartbeat(Report.Heartbeat::leaving);
        send(id, new Order.Drained());
        long second = begin("echo second");
        assertThat(wholeLog(second)).isEqualTo("second\n");
        release();
        assertThat(resultOf(first).outcome()).isEqualTo(Outcome.SUCCEEDED);
        send(id, new Order.Receipt(List.of(first, second)));
        awaitHeartbeat(beat -> beat.ended().isEmpty());
        assertThat(stopped).isNotDone();

        soon().until(() -> {
            send(id, new Order.Drained());
            return stopped.isDone();
        });
    }

    @Test
    void itStopsAllTheSameWhenItsPatienceHasRunOut() throws IOException {
        startWithPatience("1s");
        long task = begin("echo begun; hold");
        awaitLog(task, "begun");

        assertThat(CompletableFuture.runAsync(leaver::close)).succeedsWithin(Duration.ofMinutes(1));
        assertThat(endsOf(task)).isEmpty();
    }
}
