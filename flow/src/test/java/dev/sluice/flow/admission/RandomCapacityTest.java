package dev.sluice.flow.admission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Scenario;
import dev.sluice.flow.engine.Sketch;
import dev.sluice.flow.plan.FailureAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Random jobs compete for random capacity. The use of it is counted here anew, from the decisions alone. */
class RandomCapacityTest {
    private static final List<String> POOLS = List.of("a", "b", "c");
    private static final int WIDEST = 3;

    @Test
    void nothingIsEverOverItsSizeAndEverySlotComesBack() {
        forSeeds(300, trial -> {
            for (int i = 0; i < 80; i++) {
                trial.randomEvent();
            }
            trial.finish();
        });
    }

    @Test
    void noJobIsPassedOverForEverWhileOthersKeepComing() {
        Sketch[] narrow =
                POOLS.stream().map(pool -> Sketch.job(pool).pool(pool, 1)).toArray(Sketch[]::new);
        forSeeds(100, trial -> {
            trial.scenario.flow(Sketch.spread(narrow)).submit();
            for (int i = 0; i < 5; i++) {
                trial.submit(trial.random.nextInt(20) + 1);
            }
            var watched = trial.scenario
                    .flow(Sketch.job("j0").pool(trial.pick(POOLS), WIDEST).pool(trial.pick(POOLS), WIDEST))
                    .submit();
            for (int ends = 0; watched.state("j0").placement() == null; ends++) {
                // At most 103 jobs came earlier, and each of them is among the next 18 to end once it runs.
                assertThat(ends).as("ends before the job starts").isLessThan(103 * 18);
                // More work comes in than is done, and all of it is as narrow as can be.
                trial.scenario.flow(Sketch.spread(narrow)).submit();
                trial.end(trial.live.keySet().iterator().next(), Outcome.SUCCEEDED);
            }
        });
    }

    private static void forSeeds(int count, Consumer<Trial> play) {
        for (int seed = 0; seed < count; seed++) {
            try {
                play.accept(new Trial(seed));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("with seed " + seed, e);
            }
        }
    }

    private record Held(long executor, Demand demand) {}

    private static final class Trial {
        final Random random;
        final Scenario scenario = new Scenario();

        /** By task, the oldest first. */
        final Map<Long, Held> live = new LinkedHashMap<>();

        private final List<Scenario.Submitted> runs = new ArrayList<>();
        private final Map<String, Pool> pools = new HashMap<>();
        private final Map<Long, Integer> slots = new HashMap<>();
        private final Map<Long, Set<String>> queues =
                Map.of(1L, Set.of("default"), 2L, Set.of("default", "etl"), 3L, Set.of("etl"));

        Trial(int seed) {
            random = new Random(seed * 7919L);
            scenario.observe(this::check);
            POOLS.forEach(pool -> resize(pool, WIDEST));
            for (long executor = 1; executor <= 3; executor++) {
                long id = executor;
                scenario.capacity(capacity -> capacity.advertise(id, new Offer(queues.get(id), Set.of(), Set.of())));
                slots.put(id, 1 + random.nextInt(6));
                scenario.executor(id, slots.get(id));
            }
        }

        private void resize(String name, int least) {
            var pool = new Pool(least + random.nextInt(3), random.nextInt(3) == 0);
            pools.put(name, pool);
            scenario.capacity(capacity -> capacity.setPool(name, pool));
        }

        Scenario.Submitted submit(int size) {
            var jobs = new Sketch[size];
            for (int i = 0; i < size; i++) {
                Sketch job = Sketch.job("j" + i).with("retries", random.nextInt(2));
                POOLS.stream()
                        .filter(pool -> random.nextInt(5) < 2)
                        .forEach(pool -> job.pool(pool, 1 + random.nextInt(WIDEST)));
                if (random.nextInt(4) == 0) {
                    job.queue("etl");
                }
                jobs[i] = i > 0 && random.nextInt(3) == 0 ? job.after("j" + random.nextInt(i)) : job;
            }
            var run = scenario.flow(random.nextBoolean() ? Sketch.spread(jobs) : Sketch.graph(jobs))
                    .on(pick(List.of(FailureAction.values())));
            runs.add(run);
            return run.submit();
        }

        void randomEvent() {
            int roll = random.nextInt(100);
            long executor = 1L + random.nextInt(3);
            if (roll < 15 || runs.isEmpty()) {
                submit(1 + random.nextInt(8));
            } else if (roll < 20) {
                resize(pick(POOLS), 0);
            } else if (roll < 22) {
                String name = pick(POOLS);
                pools.remove(name);
                scenario.capacity(capacity -> capacity.setPool(name, null));
            } else if (roll < 26) {
                boolean draining = random.nextBoolean();
                scenario.capacity(capacity -> capacity.setDraining(executor, draining));
            } else if (roll < 30) {
                scenario.restart();
            } else if (roll < 32) {
                scenario.loseExecutor(executor);
                scenario.executor(executor, slots.get(executor));
            } else if (roll < 35) {
                pick(runs).kill();
            } else if (roll < 38) {
                runs.stream()
                        .filter(run -> run.status().isBad() && run.status().isFinal())
                        .findFirst()
                        .ifPresent(Scenario.Submitted::resume);
            } else if (!live.isEmpty()) {
                long task = pick(List.copyOf(live.keySet()));
                if (roll < 42) {
                    scenario.admission().refused(task, scenario.now());
                    scenario.advance();
                } else {
                    end(task, roll < 52 ? Outcome.FAILED : Outcome.SUCCEEDED);
                }
            }
            for (String pool : POOLS) {
                assertThat(scenario.admission().capacity().slotsUsedOf(pool)).isEqualTo(use(pool, null));
            }
        }

        void end(long task, Outcome outcome) {
            scenario.admission().ended(task, AttemptResult.of(outcome, scenario.now(), "by chance"), scenario.now());
            scenario.advance();
        }

        /** With all that the jobs name in place, none may be left waiting when nothing runs. */
        void finish() {
            POOLS.forEach(pool -> resize(pool, WIDEST));
            queues.keySet().forEach(id -> scenario.capacity(capacity -> capacity.setDraining(id, false)));
            while (!live.isEmpty()) {
                end(live.keySet().iterator().next(), Outcome.SUCCEEDED);
            }
            assertThat(runs).allMatch(run -> run.status().isFinal());
            assertThat(POOLS).map(scenario.admission().capacity()::slotsUsedOf).containsOnly(0);
        }

        private void check(Decision decision) {
            Placement before = decision.change().before().livePlacement();
            Placement after = decision.change().after().livePlacement();
            if (before != null && after == null) {
                live.remove(before.task());
            } else if (before == null && after != null) {
                long executor = after.executor();
                Demand demand = new Job(decision.ticket(), decision.change().node()).demand();
                live.put(after.task(), new Held(executor, demand));
                assertThat(queues.get(executor)).contains(demand.queue());
                assertThat(live.values().stream()
                                .filter(held -> held.executor() == executor)
                                .count())
                        .isLessThanOrEqualTo(slots.get(executor).longValue());
                for (String name : demand.pools().keySet()) {
                    Pool pool = pools.get(name);
                    assertThat(use(name, pool.perExecutor() ? executor : null))
                            .as("the use of pool %s", name)
                            .isLessThanOrEqualTo(pool.slots());
                }
            }
        }

        private int use(String pool, Long executor) {
            return live.values().stream()
                    .filter(held -> executor == null || held.executor() == executor)
                    .mapToInt(held -> held.demand().pools().getOrDefault(pool, 0))
                    .sum();
        }

        <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
