package dev.sluice.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Workspace;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Starts that are sent before they are stored, and so may come to nothing. */
class PreparedStartsTest extends ExecutorScenario {
    private static final String COUNTED = "echo ran >>\"$SHARED/ledger\"; ";

    private Workspace run;

    @BeforeEach
    void beginRun() throws IOException {
        run = newRun();
        outputOf(run, "echo kept >earlier");
    }

    @Test
    void aJobIsPreparedAtOnceButRunsOnlyWhenItIsConfirmed() throws IOException {
        Order.Start order = task(run, COUNTED + "cat earlier");
        send(new Order.Prepare(1, order));
        send(new Order.Confirm(2));
        settle();
        assertThat(filesOf(order.task())).contains(order.task() + ".draft").doesNotContain(order.task() + ".note");
        assertThat(nextHeartbeat().running()).noneMatch(running -> running.task() == order.task());

        send(new Order.Confirm(1));
        assertThat(wholeLog(order.task())).isEqualTo("kept\n");

        send(new Order.Prepare(1, order));
        send(new Order.Confirm(1));
        settle();
        assertThat(shared.resolve("ledger")).hasContent("ran");
    }

    @Test
    void theNumberOfATaskThatWasNeverConfirmedCanGoToAnotherJob() throws IOException {
        Order.Start abandoned = task(run, COUNTED);
        Order.Start other = task(newRun(), "echo other");
        send(new Order.Prepare(1, abandoned));
        send(new Order.Start(abandoned.task(), other.boot(), other.startBy(), other.workspace(), other.job()));

        assertThat(wholeLog(abandoned.task())).isEqualTo("other\n");
        assertThat(shared.resolve("ledger")).doesNotExist();
    }

    @Test
    void nothingIsDownloadedForAStartThatMayBeVoid() throws Exception {
        Workspace neverStored = newRun(projects.upload(Map.of("name", "never stored")));
        var real = new Workspace(neverStored.run(), UUID.randomUUID(), 1, run.version(), run.digest(), false);
        var unfetchable = task(neverStored, COUNTED);
        send(new Order.Prepare(1, unfetchable.with(unfetchable.job(), ProjectServiceDouble.EXPIRED)));

        assertThat(outputOf(real, "cat readme.txt")).isEqualTo("plain");
    }

    @Test
    void aFormerLeadersRunOfTheSameNumberTakesNothingFromTheRealOne() throws Exception {
        var stale = new Workspace(run.run(), UUID.randomUUID(), 1, run.version(), run.digest(), false);
        var newer = projects.upload(Map.of("earlier", "replaced"));
        send(new Order.Prepare(1, task(stale, COUNTED)));
        send(new Order.Prepare(
                2, task(new Workspace(run.run(), run.uuid(), 1, newer.number(), newer.digest(), true), COUNTED)));

        assertThat(outputOf(run, "cat earlier")).isEqualTo("kept\n");
    }
}
