package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Sketch.flow;
import static dev.sluice.flow.engine.Sketch.job;
import static dev.sluice.flow.plan.FailureAction.CANCEL_IMMEDIATELY;
import static dev.sluice.flow.plan.FailureAction.FINISH_POSSIBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.TriggerRule;
import dev.sluice.flow.properties.Property;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RunTest {
    private final Scenario scenario = new Scenario();

    @Test
    void aJoinWaitsForAllItsParents() {
        var run = scenario.flow(job("a"), job("b"), job("join").after("a", "b")).submit();
        assertThat(run.atWork()).containsExactly("a", "b");
        assertThat(run.succeed("a").atWork()).containsExactly("b");
        assertThat(run.succeed("b").atWork()).containsExactly("join");
        assertThat(run.succeed("join").status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void anEmptyFlowSucceedsAtOnce() {
        assertThat(scenario.flow(flow("empty")).submit()).hasToString("SUCCEEDED: empty=SUCCEEDED");
    }

    @Test
    void aChainOfAHundredThousandNeedsNoStack() {
        Sketch[] chain = IntStream.range(0, 100_000)
                .mapToObj(i -> i == 0 ? job("0").noop() : job("" + i).noop().after("" + (i - 1)))
                .toArray(Sketch[]::new);
        assertThat(scenario.flow(chain).submit().status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aDisabledNodeKeepsItsPlaceInTheOrder() {
        var run = scenario.flow(job("a"), flow("off", job("x")).after("a"), job("c").after("off"))
                .disabling("off")
                .submit();
        assertThat(run.atWork()).containsExactly("a");
        assertThat(run.succeed("a", "c")).hasToString("SUCCEEDED: a=SUCCEEDED off=SKIPPED c=SUCCEEDED off:x=SKIPPED");
    }

    @Test
    void latestOnlyIsSkippedWithWhatFollowsOnceTheScheduleHasBeenDueAgain() {
        var graph = Sketch.graph(
                job("publish").noop().latestOnly(),
                job("tell").noop().after("publish"),
                job("tidy").noop().after("tell").when("all_done"));
        assertThat(scenario.flow(graph).forDay(RunKind.CATCH_UP, "2031-05-04").submit())
                .hasToString("SUCCEEDED: publish=SKIPPED tell=SKIPPED tidy=SUCCEEDED");
        assertThat(scenario.flow(graph)
                        .forDay(RunKind.CATCH_UP, "2031-05-05")
                        .submit()
                        .status("tell"))
                .isEqualTo(Status.SUCCEEDED);
        assertThat(scenario.flow(graph).submit().status("tell")).isEqualTo(Status.SUCCEEDED);
    }

    @Nested
    class FailureActions {
        private Scenario.Submitted failOneBranch(FailureAction action) {
            return scenario.flow(
                            job("bad"),
                            job("busy"),
                            job("afterBad").after("bad"),
                            job("afterBusy").after("busy"))
                    .on(action)
                    .submit()
                    .fail("bad");
        }

        @Test
        void finishCurrentStartsNothingNew() {
            var run = failOneBranch(FailureAction.FINISH_CURRENT);
            assertThat(run.status()).isEqualTo(Status.FAILED_FINISHING);
            assertThat(run.succeed("busy"))
                    .hasToString("FAILED: bad=FAILED busy=SUCCEEDED afterBad=CANCELLED afterBusy=CANCELLED");
            assertThat(run.state("").reason()).isEqualTo("job bad failed: exit code 1");
        }

        @Test
        void finishPossibleRunsTheOtherBranch() {
            assertThat(failOneBranch(FINISH_POSSIBLE).succeed("busy", "afterBusy"))
                    .hasToString("FAILED: bad=FAILED busy=SUCCEEDED afterBad=CANCELLED afterBusy=SUCCEEDED");
        }

        @Test
        void cancelImmediatelyKillsTheOtherBranch() {
            var run = failOneBranch(CANCEL_IMMEDIATELY);
            assertThat(run).hasToString("KILLING: bad=FAILED busy=KILLING afterBad=CANCELLED afterBusy=READY");
            assertThat(run.end("busy", Outcome.KILLED, Map.of()))
                    .hasToString("KILLED: bad=FAILED busy=KILLED afterBad=CANCELLED afterBusy=CANCELLED");
        }

        @Test
        void anInnerFailureFailsEveryFlowAroundItAndCannotBeAbsorbedFromOutside() {
            var run = scenario.flow(
                            flow("sub", flow("deep", job("x"))),
                            job("tidy").after("sub").when("all_done"))
                    .on(FINISH_POSSIBLE)
                    .submit();
            assertThat(run.fail("sub:deep:x").succeed("tidy"))
                    .hasToString("FAILED: sub=FAILED tidy=SUCCEEDED sub:deep=FAILED sub:deep:x=FAILED");
        }

        @Test
        void childrenOfADisabledNodeRunAfterAFailureUnderFinishPossible() {
            var run = scenario.flow(job("a"), job("b").after("a"), job("c").after("b"))
                    .disabling("b")
                    .on(FINISH_POSSIBLE)
                    .submit();
            assertThat(run.fail("a").succeed("c")).hasToString("FAILED: a=FAILED b=SKIPPED c=SUCCEEDED");
        }
    }

    @Nested
    class Conditions {
        @ParameterizedTest
        @CsvSource({
            "all_success, true, false, false",
            "all_failed, false, false, true",
            "all_done, true, true, true",
            "one_success, true, true, false",
            "one_failed, false, true, true"
        })
        void macros(String macro, boolean noneFailed, boolean oneFailed, boolean bothFailed) {
            boolean[] runs = {noneFailed, oneFailed, bothFailed};
            for (int failures = 0; failures <= 2; failures++) {
                var run = scenario.flow(
                                job("a"), job("b"), job("c").after("a", "b").when(macro))
                        .on(FINISH_POSSIBLE)
                        .submit()
                        .end("a", failures > 0 ? Outcome.FAILED : Outcome.SUCCEEDED, Map.of())
                        .end("b", failures > 1 ? Outcome.FAILED : Outcome.SUCCEEDED, Map.of());
                assertThat(run.status("c")).isEqualTo(runs[failures] ? Status.QUEUED : Status.CANCELLED);
            }
        }

        @ParameterizedTest
        @EnumSource
        void aCleanUpThatIsTheOnlyChildAbsorbsTheFailure(FailureAction action) {
            var run = scenario.flow(job("load"), job("tidy").after("load").when("all_done"))
                    .on(action)
                    .submit();
            assertThat(run.fail("load").succeed("tidy")).hasToString("SUCCEEDED: load=FAILED tidy=SUCCEEDED");
        }

        @Test
        void aCleanUpFurtherDownIsCancelledUnderFinishCurrentAndSaysWhy() {
            var run = scenario.flow(
                            job("a"), job("b").after("a"), job("c").after("b").when("all_done"))
                    .submit();
            assertThat(run.fail("a")).hasToString("FAILED: a=FAILED b=CANCELLED c=CANCELLED");
            assertThat(run.state("c").reason()).contains("nothing new starts", "job a failed");
        }

        @Test
        void aBranchNotTakenThatReachesTheEndLeavesTheRunKilled() {
            var run = scenario.flow(
                            job("pick"),
                            job("full").after("pick").when("${pick:mode} == 'full'"),
                            job("delta").after("pick").when("${pick:mode} == 'delta'"))
                    .submit();
            assertThat(run.output("pick", "mode", "full").succeed("full"))
                    .hasToString("KILLED: pick=SUCCEEDED full=SUCCEEDED delta=CANCELLED");
            assertThat(run.state("").reason()).contains("delta", "its condition is false");
        }
    }

    @Nested
    class Retries {
        private final Sketch flaky =
                job("a").with("retries", "${n} ").with("n", 1).with("retry.backoff", 20_000);

        @Test
        void aRetryWaitsWithoutASlotAndThenRunsOut() {
            var run = scenario.flow(flaky).submit().fail("a");
            scenario.pass(Duration.ofMillis(19_999));
            assertThat(run.atWork()).isEmpty();
            assertThat(run.state("a").reason()).contains("to try again");

            scenario.restart();
            scenario.pass(Duration.ofMillis(1));
            assertThat(run.state("a").attempt()).isEqualTo(1);
            assertThat(run.fail("a")).hasToString("FAILED: a=FAILED");
        }

        @Test
        void retriesMayComeFromTheExecutorsOwnFiles() {
            var run = scenario.flow(job("a")).submit();
            var failed = AttemptResult.of(Outcome.FAILED, scenario.now(), "")
                    .having(List.of(new Property("retries", "1", "global.properties")));
            scenario.admission().ended(run.task("a"), failed, scenario.now());
            scenario.advance();
            assertThat(run.state("a").attempt()).isEqualTo(1);
        }

        @Test
        void delaysCanGrowUpToALimit() {
            var run = scenario.flow(
                            flaky.with("n", 9).with("retry.backoff.factor", 2).with("retry.backoff.max", 50_000))
                    .submit();
            for (long seconds : new long[] {20, 40, 50, 50}) {
                assertThat(run.fail("a").state("a").hold().until())
                        .isEqualTo(scenario.now().plusSeconds(seconds));
                scenario.pass(Duration.ofSeconds(seconds));
            }
        }

        @Test
        void anAttemptThatIsKilledForOverrunningIsRetriedAndThenEndsTheRun() {
            var run = scenario.flow(job("a").with("retries", 1), job("busy"), job("c").after("busy"))
                    .submit();
            for (int attempt = 0; attempt < 2; attempt++) {
                run.tell((live, now) -> live.killJob(live.graph().find("a").orElseThrow(), "too slow", now));
                scenario.restart();
                run.end("a", Outcome.KILLED, Map.of());
            }
            assertThat(run.succeed("busy")).hasToString("KILLED: a=KILLED busy=SUCCEEDED c=CANCELLED");
            assertThat(run.state("").reason()).isEqualTo("job a was killed: too slow");
        }

        @Test
        void nothingStartsAfterAKillDuringTheDelay() {
            var run = scenario.flow(flaky).submit().fail("a").kill();
            scenario.pass(Duration.ofMinutes(1));
            assertThat(run).hasToString("KILLED: a=KILLED");
        }

        @Test
        void aRetryWaitsOutAPause() {
            var run =
                    scenario.flow(job("a").with("retries", 1)).submit().pause().fail("a");
            assertThat(run.atWork()).isEmpty();
            assertThat(run.tell(Run::unpause).atWork()).containsExactly("a");
        }

        @Test
        void finishCurrentCancelsTheRetryOfAnotherJob() {
            var run = scenario.flow(job("bad"), flaky).submit();
            assertThat(run.fail("bad").fail("a")).hasToString("FAILED: bad=FAILED a=CANCELLED");
        }

        @Test
        void succeedOnFailureGoesOnWithoutARetry() {
            var run = scenario.flow(flaky.with("job.succeed.on.failure", "TRUE"), job("b").after("a"))
                    .submit();
            assertThat(run.fail("a").succeed("b")).hasToString("SUCCEEDED: a=FAILED_SUCCEEDED b=SUCCEEDED");
        }

        @Test
        void retriesThatAreNoNumberFailThatJobAlone() {
            var run = scenario.flow(job("a").with("retries", "many"), job("b")).submit();
            assertThat(run.fail("a").succeed("b")).hasToString("FAILED: a=FAILED b=SUCCEEDED");
        }
    }

    @Nested
    class Operators {
        @Test
        void aPausedRunNeitherMovesNorEndsEvenAcrossARestart() {
            var run = scenario.flow(job("a"), job("b").after("a"))
                    .submit()
                    .pause()
                    .succeed("a");
            scenario.restart();
            assertThat(run).hasToString("PAUSED: a=SUCCEEDED b=READY");
            assertThat(run.tell(Run::unpause).pause().fail("b").status()).isEqualTo(Status.PAUSED);
            scenario.restart();
            assertThat(run.tell(Run::unpause).status()).isEqualTo(Status.FAILED);
        }

        @Test
        void aJobThatSucceedsJustBeforeTheKillKeepsThatButReleasesNoChild() {
            var run = scenario.flow(job("a"), job("b").after("a")).submit().kill();
            assertThat(run.succeed("a")).hasToString("KILLED: a=SUCCEEDED b=CANCELLED");
        }

        @Test
        void aSuccessReportedAfterTheJobIsKilledChangesNothing() {
            var run = scenario.flow(job("a"), job("busy"), job("b").after("a")).submit();
            long task = run.task("a");
            run.kill().end("a", Outcome.KILLED, Map.of());
            scenario.admission().ended(task, AttemptResult.of(Outcome.SUCCEEDED, scenario.now(), ""), scenario.now());
            scenario.advance();
            assertThat(run).hasToString("KILLING: a=KILLED busy=KILLING b=CANCELLED");
        }

        @Test
        void retryingFailedJobsRevivesALiveRun() {
            var run = scenario.flow(flow("sub", job("flaky"), job("next").after("flaky")), job("busy"))
                    .submit();
            run.fail("sub:flaky").tell(Run::reopen);
            assertThat(run).hasToString("RUNNING: sub=RUNNING busy=QUEUED sub:flaky=QUEUED sub:next=READY");
            assertThat(run.state("sub:flaky").attempt()).isEqualTo(1);
            assertThat(run.succeed("sub:flaky", "sub:next", "busy").status()).isEqualTo(Status.SUCCEEDED);
        }
    }

    @Nested
    class Resuming {
        @Test
        void reachesAJobThatWasCancelledInAFlowWhichSucceededAllTheSame() {
            var run = scenario.flow(
                            job("x"),
                            flow(
                                    "sub",
                                    job("a"),
                                    job("b").after("a"),
                                    job("off").after("b")))
                    .disabling("sub:off")
                    .submit();
            assertThat(run.fail("x").succeed("sub:a"))
                    .hasToString("FAILED: x=FAILED sub=SUCCEEDED sub:a=SUCCEEDED sub:b=CANCELLED sub:off=SKIPPED");
            assertThat(run.resume().atWork()).containsExactlyInAnyOrder("x", "sub:b");
        }

        @Test
        void reachesAJobThatAKillCutOffAfterItsCleanUpHadRun() {
            var run = scenario.flow(
                            job("a"),
                            job("b").after("a"),
                            job("tidy").after("b").when("all_done"))
                    .on(FINISH_POSSIBLE)
                    .submit();
            run.fail("a").succeed("tidy").resume().kill().succeed("a");
            assertThat(run).hasToString("KILLED: a=SUCCEEDED b=CANCELLED tidy=SUCCEEDED");
            assertThat(run.resume().atWork()).containsExactly("b");
        }

        @Test
        void keepsWhatSucceededWithItsOutputsAndTheStartTime() {
            var run = scenario.flow(job("a"), job("b").after("a"), job("off").after("b"), job("c").after("off"))
                    .disabling("off")
                    .submit();
            run.output("a", "rows", "42").fail("b");
            scenario.pass(Duration.ofDays(1));

            assertThat(run.resume()).hasToString("RUNNING: a=SUCCEEDED b=QUEUED off=DISABLED c=READY");
            assertThat(run.properties("b").expand("${rows} ${azkaban.flow.start.day} ${azkaban.job.attempt}"))
                    .isEqualTo("42 06 1");
        }

        @Test
        void reachesAFailureBehindACleanUpThatSucceeded() {
            var run = scenario.flow(
                            job("a"),
                            job("b").after("a"),
                            job("tidy").after("b").when("all_done"))
                    .on(FINISH_POSSIBLE)
                    .submit();
            assertThat(run.fail("a").succeed("tidy").resume()).hasToString("RUNNING: a=QUEUED b=READY tidy=SUCCEEDED");
        }

        @Test
        void leavesAFailureThatAFallbackMadeGood() {
            var run = scenario.flow(job("a"), job("fallback").after("a").when("one_failed"), job("c").after("fallback"))
                    .submit();
            assertThat(run.fail("a").succeed("fallback").fail("c").resume().atWork())
                    .containsExactly("c");
        }

        @Test
        void withANewerVersionRunsTheJobsThatAreNew() {
            var run =
                    scenario.flow(flow("sub", job("x")), job("b").after("sub")).submit();
            run.succeed("sub:x").fail("b");
            run.resume(Sketch.graph(flow("sub", job("x"), job("added").after("x")), job("b").after("sub")));
            assertThat(run.atWork()).containsExactly("sub:added");
            assertThat(run.succeed("sub:added", "b").status()).isEqualTo(Status.SUCCEEDED);
        }
    }

    @Test
    void aFailureEndsTheWaitsAfterWhichNothingWouldStart() {
        var run = scenario.flow(
                        job("a"), job("landed").type("wait"), job("load").after("landed"))
                .submit()
                .fail("a");
        assertThat(run).hasToString("FAILED: a=FAILED landed=CANCELLED load=CANCELLED");

        assertThat(run.resume()).hasToString("RUNNING: a=QUEUED landed=RUNNING load=READY");
    }

    @Test
    void aWaitOutlastsAFailureIfWhatFollowsItMayStillStart() {
        Sketch landed = job("landed").type("wait");
        var ruled = scenario.flow(
                job("a"), flow("sub", landed), job("load").after("sub").rule(TriggerRule.ALL_SUCCESS));
        var possible =
                scenario.flow(job("a"), landed, job("load").after("landed")).on(FailureAction.FINISH_POSSIBLE);

        assertThat(ruled.submit().fail("a").status("sub:landed")).isEqualTo(Status.RUNNING);
        assertThat(possible.submit().fail("a").status("landed")).isEqualTo(Status.RUNNING);
    }
}
