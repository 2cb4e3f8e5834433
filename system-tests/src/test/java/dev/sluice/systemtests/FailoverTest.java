package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.capacity.PoolRequest;
import dev.sluice.contracts.capacity.PoolView;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.WithCluster;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A cluster with a standby scheduler and a spare executor. */
class FailoverTest extends WithCluster {
    FailoverTest() {
        super("--schedulers", "2", "--executors", "2", "--set", "sluice.scheduler.executor-timeout=6s");
    }

    @Test
    void aRunOutlivesTheDeathOfEachSchedulerInTurn() {
        Run run = startHeldRun();

        cluster.killHard("scheduler-1");
        cluster.start("scheduler-1");
        cluster.killHard("scheduler-2");
        ledger.open("go");

        assertEachJobRanOnce(run);
        api.runSomethingElse();
        cluster.start("scheduler-2");
    }

    @Test
    void theJobOfALostExecutorFailsAndIsKilledWhenThatComesBack() {
        Run run = api.run(
                api.create(Project.named("lost").script("job", ledger.write("$$") + ledger.waitAt("never"))), "job");
        long process = Long.parseLong(ledger.awaitEntry(""));
        String executor =
                nameOf(run.awaitJob("job", Status.RUNNING).onlyAttempt("job").executor());

        cluster.killHard(executor);

        assertThat(run.endsAs(Status.FAILED).onlyAttempt("job").reason()).containsIgnoringCase("lost");
        api.runSomethingElse();

        cluster.start(executor);
        await("the end of the lost job").until(() -> !Program.isRunning(process));
        assertThat(ledger.entries()).hasSize(1);
    }

    @Test
    void aSpreadRunKeepsToItsPoolThroughATakeOverAndSurvivesAnExecutor() {
        api.put(new PoolRequest(1, true, null), "/pools/machine");
        String job = "  - {name: %s, type: command, pool: machine, config: {command: sh job.sh, retries: 1}}\n";
        Project project = Project.named("spread")
                .file("job.sh", ledger.write("$JOB_NAME") + ledger.waitAt("go"))
                .file(
                        "main.flow",
                        "placement: spread\nnodes:\n" + job.formatted("a") + job.formatted("b") + job.formatted("c"));
        await("both executors")
                .until(() ->
                        Stream.of(api.get(ExecutorView[].class, "/executors")).allMatch(ExecutorView::active));
        Run run = api.run(api.create(project), "main")
                .awaitJob("a", Status.RUNNING)
                .awaitJob("b", Status.RUNNING);
        for (String scheduler : List.of("scheduler-1", "scheduler-2")) {
            cluster.killHard(scheduler);
            cluster.start(scheduler);
        }
        assertThat(api.get(PoolView.class, "/pools/machine").used()).isEqualTo(2);
        assertThat(ledger.entries()).containsExactlyInAnyOrder("a", "b");

        String executor = nameOf(run.onlyAttempt("a").executor());
        cluster.killHard(executor);
        ledger.open("go");

        assertThat(run.succeeds().attempts("a").get(1).executor())
                .isEqualTo(run.onlyAttempt("b").executor());
        assertThat(api.get(PoolView.class, "/pools/machine").used()).isZero();
        cluster.start(executor);
    }

    private String nameOf(long executor) {
        int port = Stream.of(api.get(ExecutorView[].class, "/executors"))
                .filter(view -> view.id() == executor)
                .findFirst()
                .orElseThrow()
                .port();
        return cluster.url("executor-1").endsWith(":" + port) ? "executor-1" : "executor-2";
    }
}
