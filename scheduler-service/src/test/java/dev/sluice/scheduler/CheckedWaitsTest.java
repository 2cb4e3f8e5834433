package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CheckedWaitsTest extends WaitScenario {
    private static final Instant START = Instant.parse("2026-06-02T10:00:00Z");

    @BeforeEach
    void stopTheClock() {
        setTime(START);
    }

    @Test
    void aCheckTakesNoSlotAndItsOutputsReachTheNextJob() {
        upload("""
                nodes:
                  - {name: w, type: wait, config: {file: '/data/${run.date}', every: 5s}}
                  - {name: load, type: command, dependsOn: [w], config: {command: 'true'}}
                """);
        long run = submit();
        Order.Start first = beginCheck();
        assertThat(first.job().type()).isEqualTo("wait.file");
        assertThat(expand(first, "${file}")).isEqualTo("/data/2026-06-02");
        assertThat(executorView().busy()).isZero();

        executor.fail(first);
        awaitReason(run, "waiting for the file check to pass: exit code 3");
        arriveAt(START.plusSeconds(5));
        executor.end(beginCheck(), Outcome.SUCCEEDED, Map.of("size", "12"));

        Order.Start load = executor.begin("load");
        assertThat(expand(load, "${size}")).isEqualTo("12");
        executor.succeed(load);
        awaitStatus(run, Status.SUCCEEDED);
    }

    @Test
    void aRestartDoesNotMoveTheTimeout() {
        upload("nodes: [{name: w, type: wait, timeout: 120s, config: {file: x, every: 1m, retries: 2}}]");
        long run = submit();
        executor.fail(beginCheck());
        awaitReason(run, "exit code 3");

        restartAt(START.plusSeconds(90));
        setTime(START.plusSeconds(92));
        Order.Start afterRestart = beginCheck();
        executor.fail(afterRestart);
        executor.next(Order.Receipt.class, receipt -> receipt.tasks().contains(afterRestart.task()));
        assertThat(run(run).status()).isEqualTo(Status.RUNNING);
        arriveAt(START.plusSeconds(120));
        executor.fail(beginCheck());

        assertThat(awaitStatus(run, Status.FAILED).reason()).contains("timed out after 2 minutes");
        assertThat(attempts(run, "w")).singleElement().returns(START.plusSeconds(120), attempt -> attempt.endedAt());
    }

    @Test
    void aCheckThatHangsIsKilledAndSoIsOneWhoseRunIsKilled() {
        upload(waitFor("command: 'sleep 99', every: 1s, checkTimeout: 10s"));
        long run = submit();
        Order.Start hung = beginCheck();

        setTime(START.plusSeconds(11));
        executor.next(Order.Kill.class, kill -> kill.task() == hung.task());
        awaitReason(run, "It gave no answer within 10 seconds.");

        setTime(START.plusSeconds(12));
        Order.Start next = beginCheck();
        assertThat(ask(run, "kill").status()).isEqualTo(Status.KILLED);
        executor.next(Order.Kill.class, kill -> kill.task() == next.task());
    }

    @Test
    void aCheckThatNeverReachedItsExecutorIsSentAgain() {
        upload(waitFor("file: x, every: 1h"));
        long run = submit();
        executor.next(Order.Errand.class, errand -> true);
        awaitReason(run, "It did not reach executor");

        setTime(START.plusSeconds(2));
        executor.succeed(beginCheck());

        awaitStatus(run, Status.SUCCEEDED);
    }

    /** After a long leap of the clock the executor counts as silent for a moment, so the last step is short. */
    private void arriveAt(Instant time) {
        setTime(time.minusSeconds(1));
        setTime(time);
    }

    private Order.Start beginCheck() {
        Order.Start check = executor.next(Order.Errand.class, errand -> true).start();
        executor.running.add(check.task());
        return check;
    }
}
