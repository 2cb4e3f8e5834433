package dev.sluice.flow.engine;

import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.admission.Capacity;
import dev.sluice.flow.admission.Decision;
import dev.sluice.flow.admission.Home;
import dev.sluice.flow.admission.Past;
import dev.sluice.flow.admission.Policy;
import dev.sluice.flow.admission.Pool;
import dev.sluice.flow.admission.Ticket;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.timetable.RunDates;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** The deciders on a clock that the test turns, with a map in place of the database. It starts with executor 1. */
public final class Scenario {
    private final Map<Long, Integer> capacities = new HashMap<>(Map.of(1L, 64));
    private final List<Submitted> runs = new ArrayList<>();
    private final List<Consumer<Capacity>> setUp = new ArrayList<>();
    private Admission admission = new Admission(0);
    private Instant now = Instant.parse("2031-05-06T07:08:09.123Z");
    private Consumer<Decision> observer = decision -> {};
    private long lastRun;

    public Scenario() {
        admission.setCapacity(1, 64);
    }

    public Admission admission() {
        return admission;
    }

    public Instant now() {
        return now;
    }

    public void observe(Consumer<Decision> each) {
        observer = each;
    }

    public Scenario executor(long id, int slots) {
        capacities.put(id, slots);
        admission.setCapacity(id, slots);
        advance();
        return this;
    }

    /** Changes pools, queues or executors for good. */
    public Scenario capacity(Consumer<Capacity> change) {
        setUp.add(change);
        change.accept(admission.capacity());
        advance();
        return this;
    }

    public Scenario pool(String name, int slots) {
        return capacity(capacity -> capacity.setPool(name, new Pool(slots, false)));
    }

    public void loseExecutor(long id) {
        capacities.remove(id);
        admission.lose(id, "executor " + id + " was lost", now);
        advance();
    }

    public void pass(Duration time) {
        now = now.plus(time);
        advance();
    }

    public void advance() {
        advance(Integer.MAX_VALUE);
    }

    public void advance(int mostSwept) {
        for (Decision decision : admission.advance(now, mostSwept)) {
            Submitted run = runs.stream()
                    .filter(candidate -> candidate.id == decision.ticket().id())
                    .findFirst()
                    .orElseThrow();
            run.stored.put(
                    decision.change().node().path(), asStored(decision.change().after()));
            observer.accept(decision);
        }
    }

    /** A row has room for one reason. */
    private static NodeState asStored(NodeState state) {
        return state.hold() == null || state.remark() == null
                ? state
                : state.turned(state.status(), null).held(state.hold());
    }

    /** As when another scheduler takes over: only what was stored is left, and no executor is heard at first. */
    public void restart() {
        advance();
        admission = new Admission(admission.lastTask());
        setUp.forEach(change -> change.accept(admission.capacity()));
        capacities.keySet().forEach(executor -> admission.setCapacity(executor, 0));
        runs.stream().filter(run -> !run.status().isFinal()).forEach(run -> run.enter(run.load(), run.ticket.homes()));
        advance();
        capacities.forEach(admission::setCapacity);
        advance();
    }

    public Submitted flow(Sketch... nodes) {
        return flow(Sketch.graph(nodes));
    }

    public Submitted flow(Graph graph) {
        return new Submitted(graph);
    }

    /** A run: first its options, then {@link #submit}, then what happens to it. */
    public final class Submitted {
        private final long id = ++lastRun;
        private final Map<String, NodeState> stored = new HashMap<>();
        private final Map<String, String> parameters = new HashMap<>();
        private final Map<String, Map<String, String>> nodeProperties = new HashMap<>();
        private Graph graph;
        private Overrides overrides = Overrides.NONE;
        private Set<String> disabled = Set.of();
        private FailureAction action = FailureAction.FINISH_CURRENT;
        private Overlap overlap = Overlap.ALLOW;
        private boolean parametersWin;
        private Integer maxActiveRuns;
        private RunKind kind = RunKind.MANUAL;
        private RunDates dates = RunDates.of(now, now, ZoneId.of("Asia/Shanghai"));
        private Past past = Past.NONE;
        private Ticket ticket;

        private Submitted(Graph graph) {
            this.graph = graph;
        }

        public Submitted on(FailureAction failureAction) {
            action = failureAction;
            return this;
        }

        public Submitted overlap(Overlap rule) {
            overlap = rule;
            return this;
        }

        public Submitted maxActiveRuns(int limit) {
            maxActiveRuns = limit;
            return this;
        }

        /** For a day of a daily schedule. */
        public Submitted forDay(RunKind madeBy, String date) {
            Instant start = Instant.parse(date + "T04:00:00Z");
            Instant end = start.plus(Duration.ofDays(1));
            kind = madeBy;
            dates = new RunDates(start, start, end, end, dates.zone(), end.plus(Duration.ofDays(1)));
            return this;
        }

        public Submitted owing(Submitted previous, String path) {
            past = new Past(previous.dates.date(), Set.of(path));
            return this;
        }

        public Submitted disabling(String... paths) {
            disabled = Set.of(paths);
            return this;
        }

        public Submitted parameter(String key, Object value) {
            parameters.put(key, value.toString());
            return this;
        }

        public Submitted parametersWinning() {
            parametersWin = true;
            return this;
        }

        public Submitted aimedAt(String path, String key, String value) {
            nodeProperties.put(path, Map.of(key, value));
            return this;
        }

        public Submitted overriding(Overrides keys) {
            overrides = keys;
            return this;
        }

        public Submitted submit() {
            runs.add(this);
            enter(load(), Map.of());
            advance();
            return this;
        }

        private Run load() {
            var project = new RunSettings.Project(7, "sales", 3, "ana", Instant.EPOCH);
            var settings = new RunSettings(
                    id,
                    new UUID(0, id),
                    "",
                    "ana",
                    kind,
                    dates,
                    project,
                    new RunSettings.Server(
                            ZoneId.of("Europe/Berlin"), URI.create("https://example.org/"), parametersWin, 100),
                    parameters,
                    nodeProperties,
                    disabled,
                    action);
            return new Run(graph, settings, overrides, stored);
        }

        private void enter(Run run, Map<String, Home> homes) {
            ticket =
                    admission.enter(run, Policy.of(overlap, maxActiveRuns, graph.flow(), parameters), homes, past, now);
        }

        public Submitted resume() {
            return resume(graph);
        }

        public Submitted resume(Graph version) {
            graph = version;
            return revive((run, at) -> run.reopen(at));
        }

        public Submitted clear(String path, boolean downstream) {
            return intervene(run -> Intervention.clearing(run, selection(run, path, downstream)));
        }

        public Submitted mark(String path, Status outcome) {
            return intervene(run -> Intervention.marking(run, selection(run, path, false), outcome));
        }

        private static List<Node> selection(Run run, String path, boolean downstream) {
            return Selection.of(
                    run.graph().nodes(), run.graph().find(path).stream().toList(), false, downstream);
        }

        private Submitted intervene(Function<Run, Intervention> plan) {
            BiConsumer<Run, Instant> event = (run, at) -> run.intervene(plan.apply(run), "by ana", at);
            return status().isFinal() ? revive(event) : tell(event);
        }

        private Submitted revive(BiConsumer<Run, Instant> event) {
            runs.remove(this);
            runs.add(this);
            Run run = load();
            event.accept(run, now);
            var homes = new HashMap<>(ticket.homes());
            homes.values().removeIf(home -> !capacities.containsKey(home.executor()));
            homes.replaceAll((queue, home) -> new Home(home.executor(), false));
            enter(run, homes);
            advance();
            return this;
        }

        public Submitted tell(BiConsumer<Run, Instant> event) {
            admission.tell(ticket, run -> event.accept(run, now));
            advance();
            return this;
        }

        public Submitted kill() {
            return tell((run, at) -> run.kill("killed by ana", at));
        }

        public Submitted pause() {
            return tell((run, at) -> run.pause("paused by ana", at));
        }

        public Submitted succeed(String... paths) {
            for (String path : paths) {
                end(path, Outcome.SUCCEEDED, Map.of());
            }
            return this;
        }

        public Submitted fail(String path) {
            return end(path, Outcome.FAILED, Map.of());
        }

        public Submitted output(String path, String key, String value) {
            return end(path, Outcome.SUCCEEDED, Map.of(key, value));
        }

        public Submitted end(String path, Outcome outcome, Map<String, String> outputs) {
            int exitCode = outcome == Outcome.SUCCEEDED ? 0 : 1;
            String reason = exitCode == 0 ? null : "exit code 1";
            admission.ended(task(path), new AttemptResult(outcome, now, now, exitCode, reason, outputs), now);
            advance();
            return this;
        }

        public long task(String path) {
            return state(path).livePlacement().task();
        }

        public long id() {
            return id;
        }

        public Graph graph() {
            return ticket == null ? graph : ticket.run().graph();
        }

        public boolean disables(Node node) {
            return ticket.run().settings().disables(node);
        }

        public NodeState state(String path) {
            return stored.getOrDefault(path, NodeState.untouched(disabled.contains(path)));
        }

        public Status status() {
            return status("");
        }

        public Status status(String path) {
            return state(path).status();
        }

        /** The jobs that are on an executor. */
        public List<String> atWork() {
            return graph().nodes().stream()
                    .map(Node::path)
                    .filter(path -> state(path).livePlacement() != null)
                    .toList();
        }

        public JobProperties properties(String path) {
            Node job = graph().find(path).orElseThrow();
            return JobProperties.of(
                    ticket.run().specOf(job, state(path).attempt()).layers());
        }

        /** Such as {@code FAILED: a=FAILED b=CANCELLED}. */
        @Override
        public String toString() {
            var text = new StringBuilder(status() + ":");
            graph().nodes().stream()
                    .skip(1)
                    .forEach(node -> text.append(" " + node.path() + "=" + status(node.path())));
            return text.toString();
        }
    }
}
