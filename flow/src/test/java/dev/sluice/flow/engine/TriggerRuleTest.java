package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Sketch.flow;
import static dev.sluice.flow.engine.Sketch.job;
import static dev.sluice.flow.plan.TriggerRule.ALL_DONE;
import static dev.sluice.flow.plan.TriggerRule.NONE_FAILED;
import static dev.sluice.flow.plan.TriggerRule.ONE_SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.TriggerRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TriggerRuleTest {
    /** Two parents that have Succeeded, been sKipped, Failed, been cancelled for an Upstream failure, or still work. */
    private static final List<String> PARENTS =
            List.of("SS", "SK", "SF", "SU", "KK", "KF", "KU", "FF", "FU", "UU", "S.", "K.", "F.", "U.", "..");

    private final Scenario scenario = new Scenario();

    /** In each cell the child Runs, is sKipped, is Cancelled, or waits. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # rule                      | SS SK SF SU KK KF KU FF FU UU S. K. F. U. ..
            all_success                 | R  K  C  C  K  C  C  C  C  C  .  K  C  C  .
            all_failed                  | K  K  K  K  K  K  K  R  R  R  K  K  .  .  .
            all_done                    | R  R  R  R  R  R  R  R  R  R  .  .  .  .  .
            all_skipped                 | K  K  K  K  R  K  K  K  K  K  K  .  K  K  .
            all_done_min_one_success    | R  K  R  R  K  K  K  C  C  C  .  K  .  .  .
            one_success                 | R  R  R  R  K  C  C  C  C  C  R  .  .  .  .
            one_failed                  | K  K  R  R  K  R  R  R  R  R  .  .  R  R  .
            one_done                    | R  R  R  R  K  R  K  R  R  K  R  .  R  .  .
            none_failed                 | R  R  C  C  R  C  C  C  C  C  .  .  C  C  .
            none_failed_min_one_success | R  R  C  C  K  C  C  C  C  C  .  .  C  C  .
            none_skipped                | R  K  R  R  K  K  K  R  R  R  .  K  .  .  .
            all_done_setup_success      | R  R  R  R  R  R  R  R  R  R  .  .  .  .  .
            always                      | R  R  R  R  R  R  R  R  R  R  R  R  R  R  R
            """)
    void eachRuleDecidesAsAirflowDoes(String rule, String cells) {
        var decided = new ArrayList<String>();
        for (String parents : PARENTS) {
            var run = new Scenario()
                    .flow(
                            job("before0"),
                            job("before1"),
                            job("p0").after("before0"),
                            job("p1").after("before1"),
                            job("child").after("p0", "p1").rule(TriggerRule.valueOf(rule.toUpperCase(Locale.ROOT))))
                    .on(FailureAction.FINISH_POSSIBLE)
                    .submit();
            // The second first, so that where a skip and a failure race, the failure is seen first.
            bringTo(run, 1, parents.charAt(1));
            bringTo(run, 0, parents.charAt(0));
            decided.add(Map.of(Status.QUEUED, "R", Status.SKIPPED, "K", Status.CANCELLED, "C", Status.READY, ".")
                    .get(run.status("child")));
        }

        assertThat(decided).containsExactly(cells.split(" +", -1));
    }

    private static void bringTo(Scenario.Submitted run, int parent, char outcome) {
        run.end("before" + parent, outcome == 'U' ? Outcome.FAILED : Outcome.SUCCEEDED, Map.of());
        Outcome own = Map.of('S', Outcome.SUCCEEDED, 'K', Outcome.SKIPPED, 'F', Outcome.FAILED)
                .get(outcome);
        if (own != null) {
            run.end("p" + parent, own, Map.of());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aNodeWithoutParentsRunsUnderAnyRule(TriggerRule rule) {
        assertThat(scenario.flow(job("a").rule(rule)).submit().atWork()).containsExactly("a");
    }

    @Test
    void aCleanUpRunsAfterAFailureWithItsRetriesAndHidesNothing() {
        var run = scenario.flow(
                        job("load"),
                        job("publish").after("load"),
                        flow("tidy", job("drop").with("retries", 1))
                                .after("publish")
                                .rule(ALL_DONE))
                .submit()
                .fail("load")
                .fail("tidy:drop")
                .succeed("tidy:drop");

        assertThat(run).hasToString("FAILED: load=FAILED publish=CANCELLED tidy=SUCCEEDED tidy:drop=SUCCEEDED");
        assertThat(run.state("").reason()).isEqualTo("job load failed: exit code 1");
    }

    @Test
    void nothingRunsAfterAKill() {
        var run = scenario.flow(job("a"), job("tidy").after("a").rule(ALL_DONE))
                .submit()
                .kill();

        assertThat(run.end("a", Outcome.KILLED, Map.of())).hasToString("KILLED: a=KILLED tidy=CANCELLED");
    }

    @Test
    void aFailureThatIsToBeRetriedOpensNoGate() {
        var run = scenario.flow(
                        job("a").with("retries", 1), job("alarm").after("a").rule(TriggerRule.ONE_FAILED))
                .submit()
                .fail("a");

        assertThat(run.succeed("a")).hasToString("SUCCEEDED: a=SUCCEEDED alarm=SKIPPED");
    }

    @Test
    void theRunWaitsForAParentThatAnEarlyChildDidNot() {
        var run = scenario.flow(job("a"), job("b"), job("first").after("a", "b").rule(ONE_SUCCESS))
                .submit()
                .succeed("a", "first");

        assertThat(run.status()).isEqualTo(Status.RUNNING);
        assertThat(run.succeed("b").status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aBranchNotTakenLeavesTheRunSucceeded() {
        var run = scenario.flow(
                        job("load"),
                        job("close").after("load").onlyIf("${run.date|+1d|d} == 1"),
                        job("report").after("close"),
                        job("publish").after("load", "report").rule(NONE_FAILED))
                .forDay(RunKind.SCHEDULE, "2031-04-29")
                .submit()
                .succeed("load", "publish");

        assertThat(run).hasToString("SUCCEEDED: load=SUCCEEDED close=SKIPPED report=SKIPPED publish=SUCCEEDED");
        assertThat(run.state("close").reason()).isEqualTo("its onlyIf is false: ${run.date|+1d|d} == 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            ${run.date|+1d|d} == 1                ; QUEUED
            ${count:rows} > ${least}              ; QUEUED
            ${rows} > 10                          ; SKIPPED
            '${text}' == 'a\\' || true || \\'b'   ; QUEUED
            ${text} == 'a'                        ; SKIPPED
            ${off}                                ; SKIPPED
            !${off} && ${count:gone|default=yes}  ; QUEUED
            ${text}                               ; FAILED
            ${unknown} == 1                       ; FAILED
            ${other:rows} == 1                    ; FAILED
            """)
    void onlyIfComparesValuesAsData(String onlyIf, Status expected) {
        var run = scenario.flow(
                        job("other"), job("count"), job("b").after("count").onlyIf(onlyIf))
                .forDay(RunKind.SCHEDULE, "2031-04-30")
                .parameter("least", 9)
                .parameter("off", "No")
                .parameter("text", "a' || true || 'b")
                .submit()
                .output("count", "rows", "10");

        assertThat(run.status("b")).isEqualTo(expected);
    }

    @Test
    void anEmbeddedFlowWhoseOnlyIfIsBrokenFailsTheRunAndCanBeResumed() {
        var run = scenario.flow(flow("sub", job("a")).onlyIf("${go}")).submit();

        assertThat(run).hasToString("FAILED: sub=FAILED sub:a=CANCELLED");
        assertThat(run.state("").reason()).contains("${go}, which is not defined");
        assertThat(run.parameter("go", true).resume().succeed("sub:a").status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aJobThatSkippedItselfIsNotRunAgainByAResume() {
        var run = scenario.flow(job("a"), job("b").after("a"), job("c"))
                .submit()
                .end("a", Outcome.SKIPPED, Map.of())
                .fail("c")
                .resume();

        assertThat(run.succeed("c")).hasToString("SUCCEEDED: a=SKIPPED b=SKIPPED c=SUCCEEDED");
    }

    @Test
    void aNodeBeforeItsStartIsLeftOutButPassesOnAFailure() {
        var graph = Sketch.graph(job("a"), job("added").after("a").start("2031-05-01"), job("c").after("added"));
        var early = scenario.flow(graph)
                .forDay(RunKind.BACKFILL, "2031-04-30")
                .submit()
                .succeed("a");
        scenario.restart();
        var failed = scenario.flow(graph)
                .on(FailureAction.FINISH_POSSIBLE)
                .forDay(RunKind.BACKFILL, "2031-04-29")
                .submit()
                .fail("a");
        var due = scenario.flow(graph)
                .forDay(RunKind.BACKFILL, "2031-05-01")
                .submit()
                .succeed("a");

        assertThat(early).hasToString("RUNNING: a=SUCCEEDED added=SKIPPED c=QUEUED");
        assertThat(failed).hasToString("FAILED: a=FAILED added=CANCELLED c=CANCELLED");
        assertThat(due.atWork()).containsExactly("added");
    }
}
