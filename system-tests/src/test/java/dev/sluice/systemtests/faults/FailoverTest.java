package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.capacity.PoolRequest;
import dev.sluice.contracts.capacity.PoolView;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.WithCluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A cluster with a standby scheduler and three executors. */
class FailoverTest extends WithCluster {
    private static final Duration LOSS_TIME = Duration.ofSeconds(10);
    private static final long SEED = 1;

    FailoverTest() {
        super(Trial.clusterOptions(LOSS_TIME));
    }

    @BeforeEach
    void awaitEveryExecutor() {
        Patience.outlast("every executor")
                .until(() ->
                        Stream.of(api.get(ExecutorView[].class, "/executors")).allMatch(ExecutorView::active));
    }

    @Test
    void everyPromiseHoldsThroughFaultsInEveryKindOfProcess() {
        var random = new Random(SEED);

        new Trial(cluster, api, ledger, LOSS_TIME).keepsEveryPromise(Fault.oneOfEach(random), 40, random);
    }

    @Test
    void aSpreadRunUsesEveryExecutorAndKeepsToItsPoolWhenTheLeaderDies() {
        api.put(new PoolRequest(1, true, null), "/pools/machine");
        Run run = startSpread(4, "pool: machine,", ledger.write("$JOB_NAME") + ledger.waitAt("go"));
        await("three jobs").until(() -> ledger.entries().size() == 3);
        String leader = cluster.leader();

        cluster.killHard(leader);
        awaitEveryExecutor();
        api.runSomethingElse();

        assertThat(api.get(PoolView.class, "/pools/machine").used()).isEqualTo(3);
        assertThat(ledger.entries().stream().map(job -> run.onlyAttempt(job).executor()))
                .containsExactlyInAnyOrderElementsOf(cluster.executors(api).keySet());
        ledger.open("go");
        run.succeeds();
        assertThat(ledger.entries()).hasSize(4).doesNotHaveDuplicates();
        cluster.start(leader);
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "kafka"})
    void anOutageLongerThanTheLossTimeFailsNoJobWhetherItEndsDuringItOrAfter(String backend) {
        Run run = startSpread(
                20,
                "",
                "echo before\n" + ledger.write("$JOB_NAME") + ledger.waitAt("down") + "echo during\n"
                        + "case $JOB_NAME in j1?) " + ledger.waitAt("back") + "esac\necho after");
        await("every job").until(() -> ledger.entries().size() == 20);

        cluster.killHard(backend);
        ledger.open("down");
        Patience.pass(LOSS_TIME.plusSeconds(1));
        cluster.start(backend);
        Patience.outlast("the jobs that ended meanwhile")
                .until(() ->
                        run.statuses().values().stream().filter(Status::isFinal).count() >= 10);
        ledger.open("back");

        run.succeeds();
        assertThat(ledger.entries()).hasSize(20).allSatisfy(job -> {
            run.onlyAttempt(job);
            Patience.outlast("the log of " + job)
                    .untilAsserted(() -> assertThat(run.logLines(job)).containsExactly("before", "during", "after"));
        });
    }

    @Test
    void anExecutorThatOnlySeemedDeadKillsItsLostJobsAndItsLateReportsChangeNothing() {
        Project project = api.create(Project.named("frozen")
                .script("a", "[ $TRY = 0 ] || exit 0\n" + hang("a"), "retries=1", "env.TRY=${azkaban.job.attempt}")
                .script("b", ledger.write("b"), "dependencies=a")
                .script("unretried", hang("unretried"))
                .script("late", ledger.write("late $$") + ledger.waitAt("lost")));
        Run retried = api.run(project, "b").awaitJob("a", Status.RUNNING);
        long executor = retried.onlyAttempt("a").executor();
        Run unretried = startOn(executor, project, "unretried");
        Run late = startOn(executor, project, "late");

        cluster.whileFrozen(cluster.executors(api).get(executor), () -> {
            retried.succeeds();
            ledger.open("lost");
            awaitEndOfProcess("late");
        });
        awaitEndOfProcess("a");
        awaitEndOfProcess("unretried");
        awaitEveryExecutor();
        api.runOn(executor, project, "late").succeeds();

        assertThat(retried.attempts("a"))
                .extracting(attempt -> attempt.status())
                .containsExactly(Status.FAILED, Status.SUCCEEDED);
        assertThat(unretried.endsAs(Status.FAILED).onlyAttempt("unretried").reason())
                .startsWith("lost");
        assertThat(late.endsAs(Status.FAILED).onlyAttempt("late").reason()).startsWith("lost");
        assertThat(ledger.entries())
                .extracting(entry -> entry.replaceFirst(" .*", ""))
                .containsOnlyOnce("a", "b", "unretried");
    }

    @Test
    void theRunsOfADeadExecutorEndByThemselvesAndStandInNobodysWay() {
        Project project = api.create(Project.named("dead")
                .script("left", hang("left"), "failure.emails=ops@example.org")
                .script("cancelled", hang("cancelled")));
        long executor = cluster.executors(api).keySet().iterator().next();
        String member = cluster.executors(api).get(executor);
        Run left = startOn(executor, project, "left");
        Run cancelled = startOn(executor, project, "cancelled");

        cluster.killHard(member);
        cancelled.command("kill");

        assertThat(cancelled.endsAs(Status.KILLED).statuses())
                .containsValue(Status.KILLED)
                .hasSize(1);
        assertThat(left.endsAs(Status.FAILED).statuses())
                .containsValue(Status.FAILED)
                .hasSize(1);
        assertThat(api.get(JsonNode.class, "/alerts?run={run}", left.id()).findValuesAsString("recipient"))
                .singleElement()
                .asString()
                .contains("ops@example.org");
        for (String flow : List.of("left", "cancelled")) {
            assertThat(azkaban("getRunning", project, flow)).isEmpty();
            assertThat(azkaban("executeFlow", project, flow).propertyNames())
                    .contains("execid")
                    .doesNotContain("error");
        }
        await("the new runs").until(() -> ledger.entries().size() == 4);
        cluster.start(member);
        awaitEndOfProcess("left");
        awaitEndOfProcess("cancelled");
    }

    private JsonNode azkaban(String call, Project project, String flow) {
        return api.ajax(
                "/executor", Map.of("ajax", call, "project", project.name(), "flow", flow, "concurrentOption", "skip"));
    }

    private Run startSpread(int jobs, String keys, String script) {
        String nodes = IntStream.range(0, jobs)
                .mapToObj(
                        job -> "  - {name: j%s, type: command, %s config: {command: sh job.sh}}\n".formatted(job, keys))
                .collect(joining());
        Project project =
                Project.named("spread").file("job.sh", script).file("main.flow", "placement: spread\nnodes:\n" + nodes);
        return api.run(api.create(project), "main");
    }

    private Run startOn(long executor, Project project, String job) {
        Run run = api.runOn(executor, project, job);
        ledger.awaitEntry(job + " ");
        return run.awaitJob(job, Status.RUNNING);
    }

    private String hang(String job) {
        return ledger.write(job + " $$") + ledger.waitAt("never");
    }

    private void awaitEndOfProcess(String job) {
        long process = Long.parseLong(ledger.awaitEntry(job + " "));
        await("the end of the process of " + job).until(() -> !Program.isRunning(process));
    }
}
