package dev.sluice.flow.admission;

import static dev.sluice.flow.engine.Sketch.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.Scenario;
import dev.sluice.flow.engine.Sketch;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolsTest {
    private final Scenario scenario = new Scenario();

    /** Named j0, j1 and so on. */
    private static Sketch[] jobs(int count, UnaryOperator<Sketch> each) {
        return IntStream.range(0, count).mapToObj(i -> each.apply(job("j" + i))).toArray(Sketch[]::new);
    }

    private Scenario.Submitted submit(int count, String pool) {
        return scenario.flow(jobs(count, job -> job.pool(pool, 1))).submit();
    }

    private static void finishOne(Scenario.Submitted run) {
        run.succeed(run.atWork().get(0));
    }

    private List<String> explain(Scenario.Submitted run) {
        return List.copyOf(scenario.admission().census().explain(run.id(), 10).values());
    }

    @Test
    void aFullPoolOfUrgentJobsStarvesNoOtherPool() {
        scenario.pool("p1", 20).pool("p2", 20);
        var unknown = scenario.flow(job("a").pool("p3", 1).priority(9)).submit();
        var tooWide = scenario.flow(job("a").pool("p1", 21).priority(9)).submit();
        var urgent =
                scenario.flow(jobs(1000, job -> job.pool("p1", 1).priority(2))).submit();
        var other =
                scenario.flow(jobs(100, job -> job.pool("p2", 1).priority(1))).submit();
        scenario.restart();

        assertThat(urgent.atWork()).hasSize(20);
        assertThat(other.atWork()).hasSize(20);
        assertThat(unknown.state("a").reason()).startsWith("there is no pool p3. Fix: ");
        assertThat(unknown.state("").reason()).startsWith("job a cannot start: there is no pool p3");
        assertThat(tooWide.state("a").reason()).startsWith("it needs 21 slots of pool p1, which has only 20. Fix: ");

        scenario.pool("p3", 1).pool("p1", 41);
        assertThat(unknown.atWork()).containsExactly("a");
        assertThat(unknown.state("").reason()).isNull();
        assertThat(tooWide.atWork()).containsExactly("a");
    }

    @Test
    void aNewPoolCanReachTheRunsInPartsAndStillServesTheMostUrgentFirst() {
        var first = submit(1, "p");
        var killed = submit(1, "p");
        var urgent = scenario.flow(job("a").pool("p", 1).priority(9)).submit();
        scenario.admission().capacity().setPool("p", new Pool(1, false));

        scenario.advance(1);
        assertThat(first.state("j0").reason()).startsWith("waiting for");
        assertThat(urgent.state("a").reason()).startsWith("there is no pool p");
        assertThat(scenario.admission().nextAlarm().orElseThrow()).isBefore(scenario.now());

        killed.kill();
        assertThat(killed.status()).isEqualTo(Status.KILLED);
        assertThat(urgent.atWork()).containsExactly("a");
        assertThat(first.atWork()).isEmpty();
        assertThat(scenario.admission().nextAlarm()).isEmpty();
    }

    @Test
    void changesThatKeepComingDoNotKeepJobsFromStarting() {
        var first = submit(1, "p");
        submit(1, "p");

        for (int turn = 0; turn < 2; turn++) {
            scenario.admission().capacity().setPool("p", new Pool(1, false));
            scenario.advance(1);
        }

        assertThat(first.atWork()).containsExactly("j0");
    }

    @Test
    void eachItemOfAForEachTakesItsOwnSlots() {
        scenario.pool("p", 4);
        var run = scenario.flow(job("load").forEach("a,b,c", null).pool("p", 2)).submit();
        scenario.restart();
        assertThat(run.atWork()).containsExactly("load[0]", "load[1]");
        assertThat(run.succeed("load[0]").atWork()).containsExactly("load[1]", "load[2]");
    }

    @Test
    void aPoolsNameMeansTheSameInAnyCase() {
        scenario.pool("warehouse", 1);
        var run = scenario.flow(job("a").pool("Warehouse", 1), job("b").pool("WAREHOUSE", 1))
                .submit();
        assertThat(run.atWork()).containsExactly("a");
        assertThat(run.state("b").reason()).isEqualTo("waiting for 1 slot of pool warehouse and a free slot");
    }

    @Test
    void eachExecutorHasItsOwnSlotsOfAPoolThatIsPerExecutor() {
        scenario.executor(2, 8).capacity(capacity -> capacity.setPool("memory", new Pool(25, true)));
        var run = scenario.flow(Sketch.spread(jobs(5, job -> job.pool("memory", 10))))
                .submit();
        assertThat(run.atWork())
                .extracting(job -> run.state(job).placement().executor())
                .containsExactlyInAnyOrder(1L, 1L, 2L, 2L);
        assertThat(explain(run))
                .containsExactly("pool memory has no room for 10 on executor 1: 20 of 25 slots, held by run 1");
    }

    @Test
    void aJobTakesAllItsPoolsOrNoneAndLeavesTheFreeOneToOthers() {
        scenario.pool("a", 1).pool("b", 1);
        var first = submit(1, "a");
        var slow = submit(1, "b");
        var both = scenario.flow(job("x").pool("a", 1).pool("b", 1)).submit();
        var stream = submit(50, "a");
        finishOne(first);
        for (int i = 0; i < 20; i++) {
            finishOne(stream);
        }
        assertThat(both.atWork()).isEmpty();

        finishOne(slow);
        finishOne(stream);
        assertThat(both.atWork()).containsExactly("x");
        assertThat(stream.atWork()).isEmpty();
    }

    @Test
    void aJobWhosePoolsAreOnlyEverFreeInTurnGetsThemInTheEnd() {
        scenario.pool("a", 1).pool("b", 1);
        var streams = List.of(submit(50, "a"), submit(50, "b"));
        var both = scenario.flow(job("x").pool("a", 1).pool("b", 1)).submit();
        for (int i = 0; i < 8 && both.atWork().isEmpty(); i++) {
            streams.get(i % 2).atWork().forEach(streams.get(i % 2)::succeed);
        }
        assertThat(both.atWork()).containsExactly("x");
    }

    @Test
    void slotsAreKeptForAWideJobAsTheyComeFree() {
        scenario.pool("p", 4);
        var narrow = submit(100, "p");
        var wide = scenario.flow(job("x").pool("p", 3)).submit();
        finishOne(narrow);
        finishOne(narrow);
        assertThat(narrow.atWork()).hasSize(2);
        assertThat(explain(narrow).get(0))
                .isEqualTo("the free slots of its pools are kept for a job that is ahead of it; 1 job ahead");
        finishOne(narrow);
        assertThat(wide.atWork()).containsExactly("x");
    }

    @Test
    void aWideJobHasSlotsKeptOnOneExecutorOnly() {
        scenario.executor(2, 8).capacity(capacity -> capacity.setPool("memory", new Pool(3, true)));
        var narrow = scenario.flow(Sketch.spread(jobs(100, job -> job.pool("memory", 1))))
                .submit();
        var wide = scenario.flow(job("x").pool("memory", 3)).submit();
        narrow.succeed("j0", "j5");
        assertThat(narrow.atWork()).containsExactly("j1", "j2", "j3", "j4", "j6");
        narrow.succeed("j1", "j2");
        assertThat(wide.atWork()).containsExactly("x");
    }

    @Test
    void runsTakeTurnsInAPoolOfOneEvenIfOneIsBusyElsewhere() {
        scenario.pool("p", 1);
        var huge = submit(100, "p");
        var small = scenario.flow(job("long"), job("x").pool("p", 1)).submit();
        finishOne(huge);
        finishOne(huge);
        assertThat(small.atWork()).containsExactly("long", "x");
    }

    @Test
    void aHugeRunDoesNotKeepTheOnlySlotOfAnExecutorToItself() {
        scenario.executor(1, 1);
        var huge = scenario.flow(jobs(100, job -> job)).submit();
        var small = scenario.flow(job("x")).submit();
        for (int i = 0; i < 16; i++) {
            finishOne(huge);
        }
        assertThat(small.atWork()).containsExactly("x");
    }

    @Test
    void aJobsPriorityIsAddedToItsRuns() {
        scenario.pool("p", 1);
        var first = submit(1, "p");
        var mixed = scenario.flow(
                        job("low").pool("p", 1).priority(-1),
                        job("high").pool("p", 1).priority(3))
                .submit();
        var between = scenario.flow(job("x").pool("p", 1))
                .parameter("flowPriority", 7)
                .submit();
        finishOne(first);
        mixed.succeed("high");
        assertThat(between.atWork()).containsExactly("x");
    }

    @Test
    void aJobThatWaitsToTryAgainHoldsNoSlotAndNorDoesAPausedRun() {
        scenario.pool("p", 1);
        var flaky = scenario.flow(job("a").pool("p", 1).with("retries", 1).with("retry.backoff", 60_000))
                .submit();
        var paused = submit(1, "p").pause();
        var other = submit(1, "p");
        flaky.fail("a");
        assertThat(other.atWork()).containsExactly("j0");
        assertThat(explain(paused)).containsExactly("its run is paused");
        finishOne(other);
        scenario.pass(Duration.ofMinutes(1));
        assertThat(flaky.succeed("a").status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aPoolThatShrinksOrIsMadeAnewStopsNoJobAndRemembersItsUse() {
        scenario.pool("p", 3);
        var run = submit(5, "p");
        scenario.capacity(capacity -> capacity.setPool("p", null));
        assertThat(run.state("j3").reason()).startsWith("there is no pool p");
        scenario.pool("p", 2);
        assertThat(run.succeed("j0").atWork()).containsExactly("j1", "j2");
        assertThat(run.succeed("j1").atWork()).containsExactly("j2", "j3");
    }

    @Test
    void aWaitIsExplainedWithWhoHoldsThePoolAndHowManyAreAhead() {
        scenario.pool("warehouse", 4);
        submit(1, "warehouse");
        submit(3, "warehouse");
        submit(2, "warehouse");
        assertThat(explain(submit(1, "warehouse")))
                .containsExactly("pool warehouse is full: 4 of 4 slots, held by runs 1, 2; 2 jobs ahead");

        scenario.executor(1, 4);
        assertThat(explain(scenario.flow(job("a"), job("b")).submit()))
                .containsExactly(
                        "executor 1 is full: 4 of 4 slots in use",
                        "executor 1 is full: 4 of 4 slots in use; 1 job ahead");
    }

    @Test
    void anEndChangesOnlyTheJobThatTakesItsPlaceHoweverManyWait() {
        scenario.pool("p", 2);
        var run = submit(5000, "p");
        var touched = new TreeSet<String>();
        scenario.observe(decision -> touched.add(decision.change().node().path()));
        run.succeed("j0");
        assertThat(touched).containsExactly("j0", "j2");
    }
}
