package dev.sluice.flow.admission;

import static dev.sluice.flow.engine.Sketch.flow;
import static dev.sluice.flow.engine.Sketch.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.Scenario;
import dev.sluice.flow.engine.Sketch;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Overlap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private final Scenario scenario = new Scenario();
    private final Graph wide = Sketch.graph(job("a"), job("b"), job("c"), job("d"));
    private final Graph chain = Sketch.graph(job("a"), job("b").after("a"), job("c").after("b"));

    @Nested
    class Sharing {
        @Test
        void aWideRunDoesNotStarveALaterOne() {
            scenario.executor(1, 2);
            var first = scenario.flow(wide).submit();
            var second = scenario.flow(chain).submit();
            assertThat(second.state("a").reason()).isEqualTo("waiting for a free slot");

            first.succeed("a");
            assertThat(first.atWork()).containsExactly("b");
            assertThat(second.atWork()).containsExactly("a");
        }

        @Test
        void aHigherPriorityGetsTheNextSlot() {
            scenario.executor(1, 1);
            var first = scenario.flow(wide).submit();
            var urgent = scenario.flow(chain).parameter("flowPriority", 9).submit();
            first.succeed("a");
            assertThat(urgent.succeed("a").atWork()).containsExactly("b");
        }

        @Test
        void aRunKeepsToItsOwnLimitAndSaysSo() {
            var run = scenario.flow(wide).parameter("flow.num.job.threads", 2).submit();
            assertThat(run.atWork()).containsExactly("a", "b");
            assertThat(run.state("").reason()).contains("only 2 of its jobs");
            assertThat(run.succeed("a").atWork()).containsExactly("b", "c");
        }

        @Test
        void aLimitThatIsNoNumberIsRefused() {
            assertThatThrownBy(() -> scenario.flow(wide)
                            .parameter("flow.num.job.threads", "ten")
                            .submit())
                    .hasMessage("the parameter flow.num.job.threads must be a whole number from 1 up, but is 'ten'");
        }

        @Test
        void pausedDispatchKeepsNewRunsFromBeginning() {
            scenario.admission().pauseDispatch(true);
            var run = scenario.flow(chain).submit();
            assertThat(run.status()).isEqualTo(Status.QUEUED);
            scenario.admission().pauseDispatch(false);
            scenario.advance();
            assertThat(run.atWork()).containsExactly("a");
        }
    }

    @Nested
    class Placing {
        private long executorOf(Scenario.Submitted run, String job) {
            return run.state(job).placement().executor();
        }

        @Test
        void aRunGoesToTheEmptiestExecutorAndStaysThere() {
            scenario.executor(1, 5).executor(2, 4);
            var first = scenario.flow(wide).submit();
            var second = scenario.flow(chain).submit().succeed("a");
            assertThat(executorOf(first, "d")).isEqualTo(1);
            assertThat(executorOf(second, "b")).isEqualTo(2);
        }

        @Test
        void aRunWaitsForTheExecutorThatItAskedFor() {
            scenario.executor(2, 0);
            var run = scenario.flow(chain).parameter("useExecutor", 2).submit();
            assertThat(run.state("").reason()).isEqualTo("its executor, number 2, is not answering or has no slots");
            scenario.executor(2, 1);
            assertThat(executorOf(run, "a")).isEqualTo(2);
            assertThat(run.state("").reason()).isNull();
        }

        @Test
        void aRefusedTaskIsPlacedAgainAsTheSameAttempt() {
            var run = scenario.flow(chain).submit();
            long refused = run.task("a");
            scenario.admission().refused(refused, scenario.now());
            scenario.advance();
            assertThat(run.task("a")).isNotEqualTo(refused);
            assertThat(run.state("a").attempt()).isZero();
        }

        @Test
        void aTaskThatHasJustEndedIsNotTakenForItsRetry() {
            long task = scenario.flow(job("a").with("retries", 1)).submit().task("a");
            var now = scenario.now();
            scenario.admission().ended(task, AttemptResult.of(AttemptResult.Outcome.LOST, now, "lost"), now);
            assertThat(scenario.admission().job(task)).isEmpty();
        }

        @Test
        void aLostFirstJobIsRetriedElsewhere() {
            var run = scenario.flow(job("a").with("retries", 1), job("b").after("a"))
                    .submit();
            scenario.executor(2, 1).loseExecutor(1);
            assertThat(executorOf(run, "a")).isEqualTo(2);
            assertThat(run.succeed("a", "b").status()).isEqualTo(Status.SUCCEEDED);
        }

        @Test
        void losingTheExecutorWithTheRunsFilesFailsTheRunDespiteRetries() {
            var run = scenario.flow(
                            job("a"),
                            job("b").after("a").with("retries", 3),
                            job("c").after("b").when("all_done"))
                    .submit()
                    .succeed("a");
            scenario.executor(2, 1).loseExecutor(1);
            assertThat(run).hasToString("FAILED: a=SUCCEEDED b=FAILED c=CANCELLED");
            assertThat(executorOf(run.resume(), "b")).isEqualTo(2);
        }

        @Test
        void aLostJobThatIsAllowedToFailDoesNotTieTheRunToItsExecutor() {
            var run = scenario.flow(job("a").with("job.succeed.on.failure", true), job("b").after("a"))
                    .submit();
            scenario.executor(2, 1).loseExecutor(1);
            assertThat(run.atWork()).containsExactly("b");
            assertThat(executorOf(run, "b")).isEqualTo(2);
        }

        @Test
        void aResumedRunWaitsForTheExecutorWithItsFilesUntilThatIsLost() {
            var run = scenario.flow(chain).submit().succeed("a").fail("b");
            scenario.executor(2, 1).executor(1, 0);
            assertThat(run.resume().state("").reason())
                    .isEqualTo("its executor, number 1, is not answering or has no slots");
            scenario.restart();
            assertThat(run.atWork()).isEmpty();

            scenario.loseExecutor(1);
            assertThat(executorOf(run, "b")).isEqualTo(2);
        }

        @Test
        void aFailingRunThatIsTakenOverWhileItWaitsStillSaysWhyItFailed() {
            var run = scenario.flow(job("a"), job("b")).submit().fail("a");
            scenario.executor(1, 0).restart();
            assertThat(run.succeed("b").state("").reason()).isEqualTo("job a failed: exit code 1");
        }

        @Test
        void aKillEndsWhenTheSilentExecutorIsLost() {
            var run = scenario.flow(chain).submit().kill();
            scenario.loseExecutor(1);
            assertThat(run).hasToString("KILLED: a=KILLED b=CANCELLED c=CANCELLED");
        }
    }

    @Nested
    class Backfills {
        @Test
        void leaveRoomForARunThatBecomesDueAndDoNotQueueIt() {
            scenario.executor(1, 4);
            var backfill = scenario.flow(wide)
                    .forDay(RunKind.BACKFILL, "2031-01-01")
                    .parameter("flowPriority", 9)
                    .submit();
            assertThat(backfill.atWork()).hasSize(3);

            var due = scenario.flow(wide).overlap(Overlap.QUEUE).submit();
            assertThat(due.atWork()).containsExactly("a");
            backfill.succeed("a");
            assertThat(due.atWork()).containsExactly("a", "b");
        }
    }

    @Nested
    class DependingOnThePast {
        @Test
        void aJobWaitsUntilTheSameOneHasSucceededForThePreviousDate() {
            var monday =
                    scenario.flow(chain).forDay(RunKind.CATCH_UP, "2031-05-01").submit();
            var tuesday = scenario.flow(chain)
                    .forDay(RunKind.CATCH_UP, "2031-05-02")
                    .owing(monday, "b")
                    .submit();
            assertThat(tuesday.succeed("a").state("b").reason())
                    .endsWith("previous logical date, 2031-05-01T12:00:00+08:00");
            monday.succeed("a", "b");
            assertThat(tuesday.atWork()).containsExactly("b");
        }

        @Test
        void aBackfillThatLeavesTheJobOutRepairsNothing() {
            var monday = scenario.flow(chain)
                    .forDay(RunKind.SCHEDULE, "2031-05-01")
                    .submit()
                    .fail("a");
            var tuesday = scenario.flow(chain)
                    .forDay(RunKind.SCHEDULE, "2031-05-02")
                    .owing(monday, "a")
                    .submit();
            scenario.flow(chain)
                    .forDay(RunKind.BACKFILL, "2031-05-01")
                    .disabling("a")
                    .submit()
                    .succeed("b", "c");
            assertThat(tuesday.atWork()).isEmpty();
        }

        @Test
        void theRunThatRepairsThePastDoesNotQueueBehindTheOneThatWaitsForIt() {
            var monday = scenario.flow(chain)
                    .forDay(RunKind.SCHEDULE, "2031-05-01")
                    .overlap(Overlap.QUEUE)
                    .submit();
            var tuesday = scenario.flow(chain)
                    .forDay(RunKind.SCHEDULE, "2031-05-02")
                    .overlap(Overlap.QUEUE)
                    .owing(monday, "a")
                    .submit();
            monday.fail("a");
            assertThat(tuesday.atWork()).isEmpty();

            monday.resume().succeed("a");
            assertThat(tuesday.atWork()).containsExactly("a");
        }
    }

    @Nested
    class Overlapping {
        @Test
        void noMoreRunsBeginThanTheFlowAllows() {
            var runs = Stream.generate(
                            () -> scenario.flow(job("a")).maxActiveRuns(2).submit())
                    .limit(4)
                    .toList();
            runs.get(1).succeed("a");
            assertThat(runs)
                    .extracting(Scenario.Submitted::status)
                    .containsExactly(Status.RUNNING, Status.SUCCEEDED, Status.RUNNING, Status.QUEUED);
        }

        @Test
        void queuedRunsBeginOneAfterAnotherAndCanBeKilledWhileTheyWait() {
            var first = scenario.flow(job("a")).submit();
            var second = scenario.flow(job("a")).overlap(Overlap.QUEUE).submit();
            var third = scenario.flow(job("a")).overlap(Overlap.QUEUE).submit();
            assertThat(second.state("").reason()).contains("run " + first.id());

            assertThat(second.kill()).hasToString("KILLED: a=CANCELLED");
            scenario.restart();
            assertThat(third.status()).isEqualTo(Status.QUEUED);
            first.fail("a");
            assertThat(third.atWork()).containsExactly("a");
        }

        @Test
        void aPipelinedJobFollowsTheSameJob() {
            var first = scenario.flow(chain).submit();
            var second = scenario.flow(chain).overlap(Overlap.PIPELINE_JOB).submit();
            assertThat(second.state("a").reason()).isEqualTo("waiting for job a of run " + first.id());
            scenario.restart();
            first.succeed("a");
            assertThat(second.succeed("a").atWork()).isEmpty();
            first.fail("b");
            assertThat(second.atWork()).containsExactly("b");
        }

        @Test
        void aPipelineWithChildrenLooksAcrossEmbeddedFlows() {
            Graph nested = Sketch.graph(
                    flow("one", job("x")),
                    flow("two", job("y"), job("z").after("y")).after("one"));
            var first = scenario.flow(nested).submit();
            var second =
                    scenario.flow(nested).overlap(Overlap.PIPELINE_CHILDREN).submit();
            first.succeed("one:x");
            assertThat(second.atWork()).isEmpty();
            first.succeed("two:y");
            assertThat(second.atWork()).containsExactly("one:x");
        }

        @Test
        void aPipelineOfWholeFlowsWaitsForTheEnd() {
            var first = scenario.flow(chain).submit();
            var second = scenario.flow(chain).overlap(Overlap.PIPELINE_FLOW).submit();
            first.succeed("a", "b");
            assertThat(second.atWork()).isEmpty();
            first.succeed("c");
            assertThat(second.atWork()).containsExactly("a");
        }
    }
}
