package dev.sluice.flow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.admission.Decision;
import dev.sluice.flow.condition.Macro;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.plan.TriggerRule;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random graphs under random events, which come late, twice and out of order, with restarts in between. */
class RandomRunsTest {
    private static final int SLOTS = 3;

    @Test
    void noJobStartsEarlyOrTwiceAndEveryNodeEndsFinal() {
        for (int seed = 0; seed < 2_000; seed++) {
            try {
                new Trial(seed).play();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("with seed " + seed, e);
            }
        }
    }

    private static final class Trial {
        private final Random random;
        private final Scenario scenario = new Scenario().executor(1, SLOTS).executor(2, SLOTS);
        private final Map<Long, Scenario.Submitted> runs = new HashMap<>();
        private final List<Long> everPlaced = new ArrayList<>();
        private final Map<Long, Long> executorOfLiveTask = new HashMap<>();
        private final Set<String> takenAttempts = new HashSet<>();
        private final List<Long> executors = new ArrayList<>(List.of(1L, 2L));
        private final Map<Long, Long> executorWithFiles = new HashMap<>();
        private final Map<String, Instant> retriesDue = new HashMap<>();
        private final Set<Long> unfinishedByArrival = new LinkedHashSet<>();
        private final Set<Long> intervened = new HashSet<>();
        private final boolean mayIntervene;
        private final FailureAction action;
        private final int maxActiveRuns;

        Trial(int seed) {
            random = new Random(seed);
            action = pick(List.of(FailureAction.values()));
            maxActiveRuns = 1 + seed % 3;
            mayIntervene = seed % 4 == 0;
            scenario.observe(this::check);
        }

        void play() {
            Graph graph = Sketch.graph(randomNodes(0));
            for (int i = random.nextInt(3); i >= 0; i--) {
                var run = scenario.flow(graph)
                        .on(action)
                        .overlap(pick(List.of(Overlap.values())))
                        .maxActiveRuns(maxActiveRuns)
                        .parameter("flow.num.job.threads", 1 + random.nextInt(2 * SLOTS))
                        .disabling(graph.nodes().stream()
                                .skip(1)
                                .filter(node -> random.nextInt(10) == 0)
                                .map(Node::path)
                                .toArray(String[]::new));
                runs.put(run.id(), run);
                unfinishedByArrival.add(run.id());
                run.submit();
            }
            for (int i = 0; i < 60; i++) {
                randomEvent();
                runs.values().forEach(this::checkThatWaitsHaveReasons);
            }
            letEverythingFinish();
            for (var run : runs.values()) {
                graph = run.graph();
                assertThat(graph.nodes())
                        .as("%s", run)
                        .allMatch(node -> run.status(node.path()).isFinal());
                if (run.status() == Status.SUCCEEDED) {
                    assertThat(graph.nodes())
                            .as("a run that succeeded hides no failure: %s", run)
                            .noneMatch(node -> run.status(node.path()) == Status.FAILED
                                    && (node.children().isEmpty()
                                            || node.children().stream()
                                                    .anyMatch(child -> child.triggerRule() != null)));
                    assertThat(graph.nodes())
                            .as("a run that succeeded left nothing out without cause: %s", run)
                            .noneMatch(node -> run.status(node.path()) == Status.CANCELLED
                                    && run.status(node.container().path()) == Status.SUCCEEDED
                                    && !intervened.contains(run.id())
                                    && isGateOpen(run, node));
                } else {
                    assertThat(run.state("").reason()).as("why it is %s", run).isNotNull();
                }
            }
            assertThat(executorOfLiveTask).isEmpty();
            assertThat(scenario.admission().unfinishedRuns()).isZero();
        }

        private Sketch[] randomNodes(int depth) {
            var nodes = new Sketch[random.nextInt(depth == 0 ? 10 : 4)];
            for (int i = 0; i < nodes.length; i++) {
                Sketch node = depth < 2 && random.nextInt(5) == 0
                        ? Sketch.flow("n" + i, randomNodes(depth + 1))
                        : randomJob("n" + i);
                nodes[i] = node.after(IntStream.range(0, i)
                        .filter(parent -> random.nextInt(3) == 0)
                        .mapToObj(parent -> "n" + parent)
                        .toArray(String[]::new));
                switch (random.nextInt(8)) {
                    case 0, 1 -> node.when(pick(List.of(Macro.values())).name());
                    case 2, 3 -> node.rule(pick(List.of(TriggerRule.values())));
                    default -> {}
                }
                if (random.nextInt(8) == 0) {
                    node.onlyIf(pick(List.of("true", "true", "false", "false", "${undefined}")));
                }
                if (random.nextInt(6) == 0) {
                    node.forEach(
                            pick(List.of("[]", "a", "a,b", "a,b,c", "a,b,c", "[no list")),
                            pick(Arrays.asList(null, 1, 2)));
                }
            }
            return nodes;
        }

        private Sketch randomJob(String name) {
            Sketch job = Sketch.job(name)
                    .with("retries", random.nextInt(3))
                    .with("retry.backoff", 1000 * random.nextInt(2))
                    .with("job.succeed.on.failure", random.nextInt(10) == 0);
            return random.nextInt(4) == 0 ? job.type(pick(List.of("noop", Node.WAIT))) : job;
        }

        private void randomEvent() {
            var run = pick(List.copyOf(runs.values()));
            int roll = random.nextInt(100);
            if (roll < 3 && mayIntervene) {
                intervene(run);
            } else if (roll < 15) {
                endAWait(run, pick(List.of(Outcome.values())));
            } else if (roll < 75) {
                // Several reports in one batch, and of any task there has ever been.
                for (int i = random.nextInt(3); i >= 0 && !everPlaced.isEmpty(); i--) {
                    boolean current = random.nextBoolean() && !executorOfLiveTask.isEmpty();
                    report(pick(current ? List.copyOf(executorOfLiveTask.keySet()) : everPlaced));
                }
                scenario.advance();
            } else if (roll < 82) {
                scenario.pass(Duration.ofMillis(600));
            } else if (roll < 87) {
                scenario.restart();
            } else if (roll < 88) {
                replaceAnExecutor();
            } else if (run.status().isFinal()) {
                if (run.status() != Status.SUCCEEDED) {
                    unfinishedByArrival.add(run.id());
                    run.resume();
                }
            } else if (roll < 90) {
                run.kill();
            } else if (roll < 91) {
                Node node = pick(run.graph().nodes());
                run.tell((live, now) -> live.killJob(node, "too slow", now));
            } else if (roll < 93) {
                run.pause();
            } else {
                run.tell(roll < 97 ? Run::unpause : Run::reopen);
            }
        }

        private void intervene(Scenario.Submitted run) {
            String path = pick(run.graph().nodes()).path();
            intervened.add(run.id());
            if (run.status().isFinal()) {
                unfinishedByArrival.add(run.id());
            }
            if (random.nextBoolean()) {
                run.clear(path, random.nextBoolean());
            } else {
                run.mark(path, pick(List.of(Status.SUCCEEDED, Status.FAILED)));
            }
        }

        private void endAWait(Scenario.Submitted run, Outcome outcome) {
            scenario.pass(Duration.ofMillis(1));
            run.graph().nodes().stream()
                    .filter(node -> run.state(node.path()).isHeldFor(Hold.Kind.WAIT))
                    .findFirst()
                    .ifPresent(wait -> run.tell(
                            (live, now) -> live.waitEnded(wait, AttemptResult.of(outcome, now, "by chance"), now)));
        }

        private void replaceAnExecutor() {
            executors.add(executors.get(1) + 1);
            scenario.loseExecutor(executors.remove(random.nextInt(2)));
            scenario.executor(executors.get(1), SLOTS);
        }

        private void report(long task) {
            var now = scenario.now();
            switch (random.nextInt(10)) {
                case 0, 1 -> scenario.admission().started(task, now, now);
                case 2 -> scenario.admission().refused(task, now);
                case 3, 4 -> end(task, pick(List.of(Outcome.values())));
                default -> end(task, Outcome.SUCCEEDED);
            }
        }

        private void end(long task, Outcome outcome) {
            scenario.admission().ended(task, AttemptResult.of(outcome, scenario.now(), "by chance"), scenario.now());
        }

        private void letEverythingFinish() {
            for (int round = 0; round < 500 && scenario.admission().unfinishedRuns() > 0; round++) {
                runs.values().stream()
                        .filter(run -> run.status() == Status.PAUSED)
                        .forEach(run -> run.tell(Run::unpause));
                executorOfLiveTask.keySet().forEach(task -> end(task, Outcome.SUCCEEDED));
                runs.values().forEach(run -> endAWait(run, Outcome.SUCCEEDED));
                scenario.pass(Duration.ofSeconds(1));
            }
        }

        private void check(Decision decision) {
            var run = runs.get(decision.ticket().id());
            Change change = decision.change();
            Placement before = change.before().livePlacement();
            Placement after = change.after().livePlacement();
            String attempt =
                    run.id() + "/" + change.node().path() + "/" + change.after().attempt();
            if (before != null && after == null) {
                executorOfLiveTask.remove(before.task());
                if (change.after().status() == Status.QUEUED) {
                    takenAttempts.remove(attempt); // refused, so it never started
                }
            }
            if (before == null && after != null) {
                assertThat(takenAttempts.add(attempt))
                        .as("%s is placed once", attempt)
                        .isTrue();
                assertThat(everPlaced).doesNotContain(after.task());
                assertThat(run.status()).isIn(Status.RUNNING, Status.FAILED_FINISHING);
                everPlaced.add(after.task());
                executorOfLiveTask.put(after.task(), after.executor());
                assertThat(executorOfLiveTask.values())
                        .filteredOn(id -> id == after.executor())
                        .hasSizeLessThanOrEqualTo(SLOTS);
                assertThat(executorWithFiles.getOrDefault(run.id(), after.executor()))
                        .as("where %s goes", attempt)
                        .isEqualTo(after.executor());
                assertThat(change.at()).isAfterOrEqualTo(retriesDue.getOrDefault(attempt, Instant.MIN));
            }
            if (before != null && change.reached(Status.SUCCEEDED)) {
                executorWithFiles.put(run.id(), before.executor());
            }
            if (change.before().status().isBad() && change.reached(Status.QUEUED)) {
                noteRetry(attempt, change);
            }
            if (change.after().status().isUnreached()) {
                retriesDue.remove(attempt); // a person who clears it does not want it to wait
            }
            if (change.node().isRoot()) {
                checkOverlap(run, change);
            }
            if (change.before().status() == Status.READY
                    && !change.after().status().isFinal()
                    && !change.node().isRoot()) {
                checkThatItMayStart(run, change.node());
            }
            if (change.before().status() == Status.SUCCEEDED
                    && !change.node().isFlow()
                    && !intervened.contains(run.id())) {
                throw new AssertionError(
                        attempt + " had succeeded, but became " + change.after().status());
            }
        }

        private void noteRetry(String attempt, Change change) {
            Map<String, String> keys = change.node().plan().properties();
            assertThat(change.after().retried()).isLessThanOrEqualTo(Integer.parseInt(keys.get("retries")));
            retriesDue.put(attempt, change.at().plusMillis(Long.parseLong(keys.get("retry.backoff"))));
        }

        private void checkOverlap(Scenario.Submitted run, Change change) {
            if (change.after().status().isFinal()) {
                unfinishedByArrival.remove(run.id());
                executorWithFiles.remove(run.id());
            } else if (change.reached(Status.RUNNING)) {
                assertThat(unfinishedByArrival.stream().limit(maxActiveRuns)).contains(run.id());
            }
        }

        private void checkThatItMayStart(Scenario.Submitted run, Node node) {
            assertThat(isGateOpen(run, node))
                    .as("the gate of %s in %s", node, run)
                    .isTrue();
            assertThat(run.status(node.container().path())).isIn(Status.RUNNING, Status.FAILED_FINISHING);
            if (node.isItem()) {
                assertThat(node.container().members())
                        .filteredOn(item -> !run.status(item.path()).isUnreached()
                                && !run.status(item.path()).isFinal())
                        .hasSizeLessThanOrEqualTo(Objects.requireNonNullElse(
                                node.plan().rules().forEach().concurrency(), 3));
            }
            List<Node> around =
                    Stream.iterate(node, Objects::nonNull, Node::container).toList();
            boolean underARule = around.stream().anyMatch(at -> at.triggerRule() != null);
            boolean inASoundItem = around.stream()
                    .filter(Node::isItem)
                    .findFirst()
                    .filter(item -> item.equals(node) || run.status(item.path()) == Status.RUNNING)
                    .isPresent();
            if (action == FailureAction.FINISH_CURRENT
                    && !underARule
                    && !inASoundItem
                    && !intervened.contains(run.id())) {
                assertThat(run.status())
                        .as("nothing starts after a failure, but %s did in %s", node, run)
                        .isEqualTo(Status.RUNNING);
            }
        }

        private static boolean isGateOpen(Scenario.Submitted run, Node node) {
            boolean allEnded = node.parents().stream()
                    .allMatch(parent -> run.status(parent.path()).isFinal());
            // Each item stands in for its forEach. A node that was switched off counts as a success.
            List<Status> parents = node.parents().stream()
                    .flatMap(parent ->
                            run.state(parent.path()).listed().isEmpty() ? Stream.of(parent) : parent.members().stream())
                    .map(parent -> run.status(parent.path()) == Status.SKIPPED && run.disables(parent)
                            ? Status.SUCCEEDED
                            : run.status(parent.path()))
                    .toList();
            if (node.triggerRule() != null) {
                return parents.isEmpty() || isOpenUnder(node.triggerRule(), allEnded, parents);
            }
            Macro macro = node.condition() == null
                    ? Macro.ALL_SUCCESS
                    : node.condition().macro();
            return allEnded
                    && switch (macro) {
                        case ALL_SUCCESS -> parents.stream().allMatch(Status::isGood);
                        case ALL_FAILED -> parents.stream().allMatch(Status::isBad);
                        case ONE_SUCCESS -> parents.stream().anyMatch(Status::isGood);
                        case ONE_FAILED -> parents.stream().anyMatch(Status::isBad);
                        case ALL_DONE -> true;
                    };
        }

        private static boolean isOpenUnder(TriggerRule rule, boolean allEnded, List<Status> parents) {
            Predicate<Status> succeeded = status -> status.isGood() && status != Status.SKIPPED;
            boolean oneSucceeded = parents.stream().anyMatch(succeeded);
            boolean allGood = allEnded && parents.stream().allMatch(Status::isGood);
            boolean noneSkipped = allEnded && !parents.contains(Status.SKIPPED);
            return switch (rule) {
                case ALL_SUCCESS -> allGood && noneSkipped;
                case ALL_FAILED -> allEnded && parents.stream().allMatch(Status::isBad);
                case ALL_DONE, ALL_DONE_SETUP_SUCCESS -> allEnded;
                case ALL_SKIPPED -> allGood && !oneSucceeded;
                case ALL_DONE_MIN_ONE_SUCCESS -> noneSkipped && oneSucceeded;
                case ONE_SUCCESS -> oneSucceeded;
                case ONE_FAILED -> parents.stream().anyMatch(Status::isBad);
                case ONE_DONE -> oneSucceeded || parents.stream().anyMatch(Status::isFailure);
                case NONE_FAILED -> allGood;
                case NONE_FAILED_MIN_ONE_SUCCESS -> allGood && oneSucceeded;
                case NONE_SKIPPED -> noneSkipped;
                case ALWAYS -> true;
            };
        }

        private void checkThatWaitsHaveReasons(Scenario.Submitted run) {
            List<NodeState> states = run.graph().nodes().stream()
                    .map(node -> run.state(node.path()))
                    .toList();
            assertThat(states)
                    .filteredOn(state -> state.status() == Status.QUEUED)
                    .allMatch(state -> state.hold() != null);
            if (!run.status().isFinal()) {
                assertThat(states)
                        .as("an unfinished run works or says why not: %s", run)
                        .anyMatch(state -> state.hold() != null || state.livePlacement() != null);
            }
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
