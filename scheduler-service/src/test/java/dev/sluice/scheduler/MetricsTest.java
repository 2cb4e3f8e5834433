package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetricsTest extends ScheduleScenario {
    private final MeterRegistry meters = SCHEDULER.bean(MeterRegistry.class);

    @Test
    void aRunThatStartsAfterItsDueTimeCountsAsThatLate() {
        Timer lateness = meters.get("sluice.schedule.lateness").timer();
        upload(CHAIN);
        schedule("noon", Map.of("cron", "0 12 * * *", "timezone", "UTC"));
        double before = lateness.totalTime(TimeUnit.MINUTES);

        restartAt(at("03-07T12:10"));
        executor.fail(executor.begin("a"));

        eventually().until(() -> (int) (lateness.totalTime(TimeUnit.MINUTES) - before + 0.01) == 10);
    }

    @Test
    void aJobCountsAsDispatchedOnceAndAsLostIfItIs() {
        Timer delay = meters.get("sluice.dispatch.delay").timer();
        upload(CHAIN);
        // Work that earlier tests have left behind is lost first.
        eventually()
                .until(() -> Stream.of(get("/api/v1/executors", ExecutorView[].class))
                        .allMatch(other -> other.id() == executorId || other.busy() == 0));
        long dispatched = delay.count();
        double lost = meters.get("sluice.attempts.lost").counter().count();
        long run = submit();

        var a = executor.begin("a");
        awaitJob(run, "a", Status.RUNNING);
        executor.end(a, Outcome.LOST, Map.of());
        executor.end(a, Outcome.LOST, Map.of());
        awaitStatus(run, Status.FAILED);

        assertThat(delay.count()).isEqualTo(dispatched + 1);
        assertThat(meters.get("sluice.attempts.lost").counter().count()).isEqualTo(lost + 1);
    }

    @Test
    void aQueueThatNoExecutorServesGetsNoLabelOfItsOwn() {
        upload("nodes:\n  - {name: a, type: command, queue: misspelt, config: {command: 'true'}}\n");
        long run = submit();

        eventually()
                .ignoreExceptions()
                .until(() -> meters.get("sluice.jobs.queued")
                                .tag("queue", "(unknown)")
                                .gauge()
                                .value()
                        >= 1);

        assertThat(meters.find("sluice.jobs.queued").tag("queue", "misspelt").gauge())
                .isNull();
        ask(run, "kill");
    }
}
