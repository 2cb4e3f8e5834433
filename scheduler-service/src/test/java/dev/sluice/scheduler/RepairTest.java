package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.flow.engine.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the leader makes of messages that are lost or repeated, and of executors that go away. */
class RepairTest extends SchedulerScenario {
    private long run;

    @BeforeEach
    void submitChain() {
        upload(CHAIN);
        run = submit();
    }

    @Test
    void aTaskThatDoesNotArriveIsSentAgainUnchanged() {
        Order.Start lost = executor.nextTask("a");
        assertThat(executor.nextTask("a"))
                .usingRecursiveComparison()
                .ignoringFields("token")
                .isEqualTo(lost);
    }

    @Test
    void aKillIsRepeatedForAsLongAsTheJobLives() {
        var a = executor.begin("a");
        ask(run, "kill");
        eventually().until(() -> executor.received(Order.Kill.class).size() >= 3);
        assertThat(executor.received(Order.Kill.class)).containsOnly(new Order.Kill(a.task()));
    }

    @Test
    void anEndThatWasNotHeardGetsNoReceiptAndARepeatedOneStartsNothingTwice() {
        var a = executor.nextTask("a");
        executor.ended.add(a.task());
        executor.ended.add(-1L);
        assertThat(executor.next(Order.Receipt.class, receipt -> true).tasks()).containsExactly(-1L);

        executor.succeed(a);
        executor.succeed(a);
        var b = executor.begin("b");
        executor.fail(a);
        executor.succeed(b);
        awaitStatus(run, Status.SUCCEEDED);
        assertThat(executor.received(Order.Start.class))
                .filteredOn(start -> start.task() > b.task())
                .isEmpty();
    }

    @Test
    void aRefusedTaskComesBackUnderANewIdAndUsesNoRetry() {
        var refused = executor.nextTask("a");
        executor.send(new Report.Refused(refused.task(), "too late"));
        var again = executor.next(Order.Start.class, start -> start.task() != refused.task());
        assertThat(attempts(run, "a"))
                .singleElement()
                .returns(0, AttemptView::number)
                .returns(again.task(), AttemptView::task);
    }

    @Test
    void aTaskThatMayHaveStartedBeforeARebootIsNotSentAgain() {
        executor.nextTask("a");
        executor.boot = "second boot";
        assertThat(awaitStatus(run, Status.FAILED).reason()).contains("was restarted");
    }

    @Test
    void aSilentExecutorIsLostAndToldToKillWhenItReturns() {
        var a = executor.begin("a");
        awaitJob(run, "a", Status.RUNNING);
        executor.silent = true;
        assertThat(awaitStatus(run, Status.FAILED).reason()).contains("lost", "silent for 4 s");
        assertThat(executorView().active()).isFalse();

        executor.silent = false;
        executor.next(Order.Kill.class, kill -> kill.task() == a.task());
        executor.succeed(a);
        executor.next(Order.Receipt.class, receipt -> receipt.tasks().contains(a.task()));
        assertThat(attempts(run, "a")).singleElement().returns(Status.FAILED, AttemptView::status);
    }
}
