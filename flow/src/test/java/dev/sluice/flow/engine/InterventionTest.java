package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Sketch.flow;
import static dev.sluice.flow.engine.Sketch.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.plan.TriggerRule;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InterventionTest {
    private final Scenario scenario = new Scenario();

    @Test
    void aSelectionFollowsDependenciesIntoAndOutOfEmbeddedFlows() {
        Graph graph = Sketch.graph(
                job("a"),
                flow("sub", job("x"), job("y").after("x"), job("aside")).after("a"),
                flow("next", job("z")).after("sub"));
        List<Node> x = List.of(graph.find("sub:x").orElseThrow());

        assertThat(Selection.of(graph.nodes(), x, false, true))
                .map(Node::path)
                .containsExactlyInAnyOrder("sub:x", "sub:y", "next", "next:z");
        assertThat(Selection.of(graph.nodes(), x, true, false)).map(Node::path).containsExactly("a", "sub:x");
    }

    @Test
    void aClearedJobRunsAgainWithItsRetriesAfresh() {
        var run = scenario.flow(flow("sub", job("a").with("retries", 1)), job("b").after("sub"))
                .submit();
        run.fail("sub:a").fail("sub:a").clear("sub:a", true).fail("sub:a").succeed("sub:a", "b");

        assertThat(run).hasToString("SUCCEEDED: sub=SUCCEEDED b=SUCCEEDED sub:a=SUCCEEDED");
        assertThat(run.state("sub:a").attempt()).isEqualTo(3);
    }

    @Test
    void clearingOneFailureRunsItAndDoesNotHideAnother() {
        var run = scenario.flow(job("a"), job("b"), job("tidy").after("a", "b").rule(TriggerRule.ALL_DONE))
                .submit();
        run.fail("a").fail("b").succeed("tidy").clear("a", false).succeed("a");

        assertThat(run).hasToString("FAILED: a=SUCCEEDED b=FAILED tidy=SUCCEEDED");
        assertThat(run.state("").reason()).startsWith("job b failed");
    }

    @Test
    void aJobAtWorkIsKilledAndThenStartedAgain() {
        var run = scenario.flow(job("a"), job("b").after("a")).submit().clear("a", true);
        assertThat(run.status("a")).isEqualTo(Status.KILLING);

        scenario.restart();
        run.end("a", Outcome.KILLED, Map.of());

        assertThat(run).hasToString("RUNNING: a=QUEUED b=READY");
        assertThat(run.state("a").attempt()).isEqualTo(1);
    }

    @Test
    void markingAFailureAsASuccessLetsWhatIsBelowItRun() {
        var run =
                scenario.flow(job("a"), job("b").after("a")).submit().fail("a").mark("a", Status.SUCCEEDED);

        assertThat(run).hasToString("RUNNING: a=SUCCEEDED b=QUEUED");
        assertThat(run.state("a").attempt()).as("the failed attempt is kept").isEqualTo(1);
    }

    @Test
    void markingASuccessAsAFailureFailsTheRun() {
        var run = scenario.flow(flow("sub", job("a")), job("b").after("sub"))
                .submit()
                .succeed("sub:a", "b");

        assertThat(run.mark("sub:a", Status.FAILED)).hasToString("FAILED: sub=FAILED b=SUCCEEDED sub:a=FAILED");
    }

    @Test
    void aMarkedFailureSetsOffTheFailureAction() {
        var run = scenario.flow(job("a"), job("b"))
                .on(FailureAction.CANCEL_IMMEDIATELY)
                .submit()
                .succeed("a");

        assertThat(run.mark("a", Status.FAILED)).hasToString("KILLING: a=FAILED b=KILLING");
    }

    @Test
    void aWaitCanBeMarkedButAJobAtWorkCannot() {
        var run = scenario.flow(job("landed").type("wait"), job("a").after("landed"))
                .submit();

        assertThat(run.mark("landed", Status.SUCCEEDED).mark("a", Status.SUCCEEDED))
                .hasToString("RUNNING: landed=SUCCEEDED a=QUEUED");
    }

    @Test
    void aJobThatIsMarkedWhileItsRunIsQueuedHasItsProperties() {
        Graph graph = Sketch.graph(job("a"), job("b").after("a"));
        var first = scenario.flow(graph).overlap(Overlap.QUEUE).submit();
        var second = scenario.flow(graph).overlap(Overlap.QUEUE).submit().mark("a", Status.SUCCEEDED);
        assertThat(second.properties("a").get("azkaban.flow.execid")).isEqualTo("2");

        scenario.pass(Duration.ofHours(1));
        first.succeed("a", "b");

        assertThat(second.atWork()).containsExactly("b");
        assertThat(second.properties("b").get("azkaban.flow.start.hour")).isEqualTo("10");
    }

    private Scenario.Submitted failedWithABranchCutOff() {
        return scenario.flow(
                        job("a"),
                        job("b"),
                        flow("sub", job("c")).after("b"),
                        job("d").after("sub"),
                        job("join").after("a", "d"))
                .submit()
                .fail("a")
                .succeed("b");
    }

    @Test
    void mendingTheLastFailureLetsTheBranchesThatItStoppedGoOn() {
        assertThat(failedWithABranchCutOff()
                        .clear("a", true)
                        .succeed("a", "sub:c", "d", "join")
                        .status())
                .isEqualTo(Status.SUCCEEDED);
        assertThat(failedWithABranchCutOff()
                        .mark("a", Status.SUCCEEDED)
                        .succeed("sub:c", "d", "join")
                        .status())
                .isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void clearingWithoutDownstreamStillLeavesWhatDependsOnTheJob() {
        var run = failedWithABranchCutOff().clear("a", false).succeed("a", "sub:c", "d");

        assertThat(run.status("join")).isEqualTo(Status.CANCELLED);
        assertThat(failedWithABranchCutOff().clear("b", false).atWork()).containsExactly("b");
    }

    @Test
    void jobsOnEitherSideOfADisabledOneKeepTheirOrder() {
        var run = scenario.flow(job("a"), job("b").after("a"), job("off").after("b"), job("c").after("off"))
                .disabling("off")
                .submit()
                .fail("a")
                .mark("a", Status.SUCCEEDED);

        assertThat(run.atWork()).containsExactly("b");
        assertThat(run.succeed("b").atWork()).containsExactly("c");
    }
}
