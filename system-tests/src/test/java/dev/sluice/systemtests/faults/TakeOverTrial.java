package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.faults.Patience.inBackground;
import static dev.sluice.systemtests.fixture.Waiting.await;

import dev.sluice.systemtests.fixture.Ledger;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.WithCluster;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;

/** Prints how long work stands still after single faults. It measures, so it runs only when it is named. */
class TakeOverTrial extends WithCluster {
    private static final Duration BETWEEN_SUBMITS = Duration.ofMillis(200);

    private Ledger ticks;
    private Project probe;

    TakeOverTrial() {
        super(Trial.clusterOptions(Duration.ofMinutes(1)));
    }

    @BeforeAll
    void startSchedule() {
        ticks = new Ledger(cluster.folder());
        Ticker.start(api, new Workload(api, ticks), true);
        probe = api.create(Project.named("probe").script("job", "true"));
    }

    @RepeatedTest(5)
    void workGoesOnAfterEachFault() {
        String killed = cluster.leader();
        cluster.killHard(killed);
        measure("leader killed");
        cluster.start(killed);

        cluster.whileFrozen(cluster.leader(), () -> measure("leader frozen"));

        for (String backend : List.of("postgres", "kafka")) {
            cluster.killHard(backend);
            cluster.start(backend);
            measure(backend + " back");
        }

        var executor = cluster.executors(api).entrySet().iterator().next();
        cluster.killHard(executor.getValue());
        Instant from = Instant.now();
        cluster.start(executor.getValue());
        api.runOn(executor.getKey(), probe, "job").succeeds();
        System.out.printf("executor started again: a run on it succeeded after %d ms%n", millisSince(from));
    }

    private void measure(String fault) {
        Instant from = Instant.now();
        var submitted = new CompletableFuture<Long>();
        // As from many users, so that one call that hangs hides nothing.
        CompletableFuture<Void> users = inBackground(() -> {
            while (!submitted.isDone()) {
                var unused = inBackground(() -> api.run(probe, "job").succeeds())
                        .thenRun(() -> submitted.complete(millisSince(from)));
                Patience.pass(BETWEEN_SUBMITS);
            }
        });
        await("a job that was due after the fault")
                .until(() -> Deed.parse(ticks.entries()).stream()
                        .anyMatch(deed -> deed.isStart()
                                && OffsetDateTime.parse(deed.detail())
                                        .toInstant()
                                        .isAfter(from)));
        long scheduled = millisSince(from);
        await("a run that was submitted after the fault").until(users::isDone);
        System.out.printf(
                "%s: a scheduled job started after %d ms, a submitted run succeeded after %d ms%n",
                fault, scheduled, submitted.join());
    }

    private static long millisSince(Instant from) {
        return Duration.between(from, Instant.now()).toMillis();
    }
}
