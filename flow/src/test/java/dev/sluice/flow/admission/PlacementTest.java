package dev.sluice.flow.admission;

import static dev.sluice.flow.engine.Sketch.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Intervention;
import dev.sluice.flow.engine.Scenario;
import dev.sluice.flow.engine.Sketch;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private static final long PROJECT = 7;

    private final Scenario scenario = new Scenario();

    private void serving(long executor, int slots, String... queues) {
        scenario.capacity(capacity -> capacity.advertise(executor, new Offer(Set.of(queues), Set.of(), Set.of())))
                .executor(executor, slots);
    }

    private void knowing(long executor, int slots, Set<String> types, Set<String> equipped) {
        scenario.capacity(capacity -> capacity.advertise(executor, new Offer(Set.of("default"), types, equipped)))
                .executor(executor, slots);
    }

    private void drain(long executor, boolean draining) {
        scenario.capacity(capacity -> capacity.setDraining(executor, draining));
    }

    private static long executorOf(Scenario.Submitted run, String job) {
        return run.state(job).placement().executor();
    }

    private Job jobOf(Scenario.Submitted run, String path) {
        Ticket ticket = scenario.admission().ticket(run.id()).orElseThrow();
        return new Job(ticket, ticket.run().graph().find(path).orElseThrow());
    }

    @Nested
    class Queues {
        @Test
        void aJobWaitsUntilItsQueueIsServedAndTheOthersStayAtHome() {
            var run = scenario.flow(job("train").queue("GPU"), job("report").after("train"))
                    .submit();
            assertThat(run.state("train").reason()).startsWith("no executor serves queue gpu. Fix: ");
            serving(2, 100, "gpu");
            run.succeed("train");
            assertThat(executorOf(run, "train")).isEqualTo(2);
            assertThat(executorOf(run, "report")).isEqualTo(1);
            assertThat(jobOf(run, "report").expectsFiles()).isFalse();
        }

        @Test
        void theJobsOfOneQueueKeepTogetherThroughATakeOver() {
            serving(2, 4, "etl");
            var run = scenario.flow(job("a").queue("etl"), job("b").queue("etl").after("a"))
                    .submit();
            serving(3, 100, "etl");
            scenario.restart();
            assertThat(executorOf(run.succeed("a"), "b")).isEqualTo(2);
            assertThat(jobOf(run, "b").expectsFiles()).isTrue();

            scenario.loseExecutor(2);
            assertThat(run.state("").reason()).contains("with it the files");
            assertThat(executorOf(run.resume(), "b")).isEqualTo(3);
        }

        @Test
        void aJobStaysWithItsRunsFilesIfTheirExecutorServesItsQueue() {
            serving(1, 2, "default", "etl");
            serving(2, 100, "etl");
            var run = scenario.flow(job("a"), job("b").queue("etl").after("a")).submit();
            assertThat(executorOf(run.succeed("a"), "b")).isEqualTo(1);
            assertThat(jobOf(run, "b").expectsFiles()).isTrue();
        }

        @Test
        void aRunSurvivesTheLossOfAnExecutorThatItIsDoneWith() {
            serving(2, 4, "gpu");
            var run = scenario.flow(job("a").queue("gpu"), job("b").after("a"))
                    .submit()
                    .succeed("a");
            scenario.loseExecutor(2);
            assertThat(run.succeed("b").status()).isEqualTo(Status.SUCCEEDED);
        }

        @Test
        void aLostJobThatIsMarkedAsDoneDoesNotTieItsRunToTheLostExecutor() {
            serving(2, 4, "etl");
            var run = scenario.flow(job("a").queue("etl"), job("b").queue("etl").after("a"), job("other"))
                    .submit();
            serving(3, 4, "etl");
            scenario.loseExecutor(2);
            List<Node> lost = List.of(jobOf(run, "a").node());
            run.tell((live, now) -> live.intervene(Intervention.marking(live, lost, Status.SUCCEEDED), "by ana", now));
            assertThat(run.atWork()).contains("b");
            assertThat(executorOf(run, "b")).isEqualTo(3);
        }

        @Test
        void aRestrictedQueueTakesOnlyItsProjectsAndAskingForItsExecutorIsNoWayIn() {
            serving(2, 4, "payroll");
            scenario.capacity(capacity -> capacity.restrict("payroll", Set.of(PROJECT + 1)));
            var named = scenario.flow(job("a").queue("payroll")).submit();
            var pinned = scenario.flow(job("a")).parameter("useExecutor", 2).submit();
            assertThat(named.state("a").reason()).startsWith("queue payroll is restricted to other projects");
            assertThat(scenario.admission()
                            .siteFor(jobOf(named, "a"), "wait.file")
                            .executor())
                    .isNull();
            assertThat(pinned.state("").reason()).isEqualTo("its executor, number 2, does not serve queue default");

            scenario.capacity(capacity -> capacity.restrict("payroll", Set.of(PROJECT)));
            assertThat(executorOf(named, "a")).isEqualTo(2);
            assertThat(pinned.atWork()).isEmpty();
        }

        @Test
        void aJobGoesOnOnceTheDefaultQueueIsOpenAgain() {
            scenario.capacity(capacity -> capacity.restrict("default", Set.of()));
            var run = scenario.flow(job("a")).submit();
            assertThat(scenario.admission().capacity().siteFor(PROJECT, "sql").obstacle())
                    .contains("is restricted");
            assertThat(run.atWork()).isEmpty();
            scenario.capacity(capacity -> capacity.restrict("default", null));
            assertThat(run.atWork()).containsExactly("a");
        }
    }

    @Nested
    class Spreading {
        @Test
        void jobsGoToAnyExecutorAndTheRunSurvivesTheLossOfOne() {
            scenario.executor(1, 2).executor(2, 2);
            var run = scenario.flow(Sketch.spread(
                            job("a"),
                            job("b").after("a").with("retries", 1),
                            job("c").after("a").with("retries", 1)))
                    .submit()
                    .succeed("a");
            assertThat(executorOf(run, "b")).isEqualTo(1);
            assertThat(executorOf(run, "c")).isEqualTo(2);

            scenario.loseExecutor(1);
            assertThat(executorOf(run, "b")).isEqualTo(2);
            assertThat(jobOf(run, "b").expectsFiles()).isFalse();
            assertThat(run.succeed("b", "c").status()).isEqualTo(Status.SUCCEEDED);
        }
    }

    @Nested
    class JobTypes {
        private final Set<String> both = Set.of("command", "spark");

        @Test
        void aRunsHomeSuitsItsLaterJobsToo() {
            knowing(1, 64, both, Set.of());
            knowing(2, 1, both, Set.of("spark"));
            var run = scenario.flow(job("a"), job("b").type("spark").after("a")).submit();
            assertThat(executorOf(run, "a")).isEqualTo(2);
            assertThat(executorOf(scenario.flow(job("a")).submit(), "a")).isEqualTo(1);
        }

        @Test
        void aRunsHomeSuitsAForEachThatHasNoItemsYet() {
            knowing(2, 1, Set.of("spark"), Set.of());
            var run = scenario.flow(
                            job("a"),
                            job("b").type("spark").forEach("x,y", null).after("a"))
                    .submit();
            assertThat(executorOf(run.succeed("a"), "b[0]")).isEqualTo(2);
        }

        @Test
        void aJobWaitsForTheOnlyExecutorWithItsTypeUntilThatIsLost() {
            knowing(1, 64, Set.of("command"), Set.of());
            knowing(2, 0, both, Set.of());
            var run = scenario.flow(Sketch.spread(job("a"), job("b").type("spark")))
                    .submit();
            assertThat(run.atWork()).containsExactly("a");
            assertThat(run.state("").reason())
                    .isEqualTo("no executor of queue default that could take it is answering");
            scenario.loseExecutor(2);
            assertThat(executorOf(run, "b")).isEqualTo(1);
        }

        @Test
        void aTypeThatNoExecutorHasIsPlacedSoThatItFails() {
            knowing(1, 64, both, Set.of());
            assertThat(scenario.flow(job("a").type("gobblin")).submit().atWork())
                    .containsExactly("a");
        }

        @Test
        void aCheckGoesWhereItsRunsJobsThenFollow() {
            knowing(2, 1, Set.of("wait.s3"), Set.of());
            var run = scenario.flow(job("landed").type(Node.WAIT), job("load").after("landed"))
                    .submit();
            Job wait = jobOf(run, "landed");
            assertThat(scenario.admission().siteFor(wait, "wait.s3").executor()).isEqualTo(2);
            run.tell((live, now) -> live.waitEnded(wait.node(), AttemptResult.of(Outcome.SUCCEEDED, now, "met"), now));
            assertThat(executorOf(run, "load")).isEqualTo(2);
        }
    }

    @Nested
    class AfterAWait {
        private final Sketch[] nodes = {
            job("landed").type(Node.WAIT), job("load").pool("p", 1).after("landed")
        };

        private void meet(Scenario.Submitted run) {
            Job wait = jobOf(run, "landed");
            scenario.admission().siteFor(wait, "wait.file");
            run.tell((live, now) -> live.waitEnded(wait.node(), AttemptResult.of(Outcome.SUCCEEDED, now, "met"), now));
        }

        @Test
        void theRunKeepsToTheExecutorThatSawTheFileThroughATakeOver() {
            var run = scenario.flow(nodes).submit();
            meet(run);
            scenario.executor(2, 100).restart();
            scenario.pool("p", 1);
            assertThat(executorOf(run, "load")).isEqualTo(1);
        }

        @Test
        void anExecutorThatWasAskedForStillHasToServeTheQueue() {
            serving(2, 4, "payroll");
            var run = scenario.pool("p", 1)
                    .flow(nodes)
                    .parameter("useExecutor", 2)
                    .submit();
            meet(run);
            assertThat(run.atWork()).isEmpty();
            assertThat(run.state("").reason()).endsWith("does not serve queue default");
        }
    }

    @Nested
    class Draining {
        @Test
        void runsThatLiveThereFinishAndOthersWaitOrGoElsewhere() {
            var resident = scenario.flow(job("a"), job("b").after("a")).submit();
            drain(1, true);
            scenario.restart();
            var newcomer = scenario.flow(job("a")).submit();
            var pinned = scenario.flow(job("a")).parameter("useExecutor", 1).submit();
            assertThat(newcomer.state("").reason()).isEqualTo("the executors that could take it are draining");
            assertThat(pinned.state("").reason()).isEqualTo("its executor, number 1, is draining");
            assertThat(scenario.admission().census().runsByExecutor()).containsEntry(1L, 1);

            scenario.executor(2, 1);
            assertThat(executorOf(newcomer, "a")).isEqualTo(2);
            assertThat(executorOf(resident.succeed("a"), "b")).isEqualTo(1);
            resident.succeed("b");
            assertThat(scenario.admission().census().runsByExecutor()).doesNotContainKey(1L);

            drain(1, false);
            assertThat(executorOf(pinned, "a")).isEqualTo(1);
        }

        @Test
        void aSpreadRunAndARunWithNothingThereLeaveAtOnce() {
            var spread =
                    scenario.flow(Sketch.spread(job("a"), job("b").after("a"))).submit();
            var flaky = scenario.flow(job("a").with("retries", 1)).submit();
            scenario.executor(2, 2);
            drain(1, true);
            assertThat(executorOf(spread.succeed("a"), "b")).isEqualTo(2);
            assertThat(executorOf(flaky.fail("a"), "a")).isEqualTo(2);
        }
    }
}
