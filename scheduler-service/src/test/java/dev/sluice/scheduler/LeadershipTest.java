package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.flow.engine.Status;
import dev.sluice.scheduler.rows.Rows;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LeadershipTest extends SchedulerScenario {

    /** Holds a port on which nothing listens. */
    @AutoClose
    private final Socket deadRival = new Socket();

    /** As a standby does that finds the lease run out. This one dies at once, so the lease runs out again. */
    private void takeLeaseAway() throws IOException {
        deadRival.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        String url = "http://127.0.0.1:" + deadRival.getLocalPort();
        SCHEDULER.bean(Rows.class).update("update leader set epoch = epoch + 1, url = ?", url);
    }

    @Test
    void aDeposedLeaderStoresNothingAndTheNextCarriesOnFromTheDatabase() throws IOException {
        upload(CHAIN);
        long run = submit();
        long queued = submit();
        var a = executor.begin("a");
        awaitJob(run, "a", Status.RUNNING);

        takeLeaseAway();
        assertThat(refusal(() -> ask(run, "kill"))).startsWith("UNAVAILABLE");
        eventually().until(() -> !SCHEDULER.isLeading());
        assertThat(run(run).status()).isEqualTo(Status.RUNNING);

        eventually().ignoreExceptions().until(() -> executorView().active());
        assertThat(executor.received(Order.Kill.class)).isEmpty();
        executor.succeed(a);
        executor.succeed(executor.begin("b"));
        awaitStatus(run, Status.SUCCEEDED);
        assertThat(executor.begin("a").workspace().run()).isEqualTo(queued);
        assertThat(submit()).isEqualTo(queued + 1);
        assertThat(journal(run, 0, 10_000).text()).endsWith("run SUCCEEDED\n");
    }

    @Test
    void aStartThatWasSentAheadIsConfirmedOnlyIfItIsStored() {
        upload(CHAIN);
        // No batch can be stored, and the leader does not know that until it tries.
        Rows rows = SCHEDULER.bean(Rows.class);
        rows.update("alter table attempt add constraint none_stored check (false) not valid");
        try {
            refusal(this::submit);
        } finally {
            rows.update("alter table attempt drop constraint none_stored");
        }
        Order.Prepare unstored = executor.next(Order.Prepare.class, order -> true);

        upload(CHAIN);
        long run = submit();

        assertThat(executor.begin("a").workspace().run()).isEqualTo(run);
        assertThat(executor.received(Order.Confirm.class)).doesNotContain(new Order.Confirm(unstored.key()));
    }

    @Test
    void aStandbyPassesCommandsAndTheirRefusalsOn() {
        try (var standby = new Scheduler()) {
            scheduler = standby;
            upload(CHAIN);
            long run = submit();
            assertThat(refusal(() -> submit(Map.of("overlap", "SKIP")))).startsWith("ALREADY_RUNNING");
            assertThat(ask(run, "pause").status()).isEqualTo(Status.PAUSED);
            assertThat(executorView().busy()).isEqualTo(1);
            assertThat(standby.isLeading()).isFalse();
        }
    }
}
