package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Advance.FOR_SLOT;
import static dev.sluice.flow.engine.Status.CANCELLED;
import static dev.sluice.flow.engine.Status.FAILED;
import static dev.sluice.flow.engine.Status.FAILED_FINISHING;
import static dev.sluice.flow.engine.Status.KILLED;
import static dev.sluice.flow.engine.Status.KILLING;
import static dev.sluice.flow.engine.Status.PAUSED;
import static dev.sluice.flow.engine.Status.QUEUED;
import static dev.sluice.flow.engine.Status.READY;
import static dev.sluice.flow.engine.Status.RUNNING;
import static dev.sluice.flow.engine.Status.SUCCEEDED;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a flow. Each method tells it of one event, and {@link #takeChanges()} gives what came of them.
 *
 * <p>An event that does not fit the present state, because it is late or repeated, changes nothing. The nodes' states
 * are all that has to be stored: a run rebuilt from them carries on as this one would have.
 */
public final class Run {
    private final Graph graph;
    private final Node root;
    private final RunSettings settings;
    private final Progress progress;
    private final JobSpecs specs;
    private final Failure failure;
    private final Endings endings;
    private final Advance advance;

    /** @param stored by path, the root's being empty; a new run has none */
    public Run(Graph planned, RunSettings settings, Overrides overrides, Map<String, NodeState> stored) {
        this.graph = graphOf(planned, stored);
        this.root = graph.root();
        this.settings = settings;
        this.progress = new Progress(settings, stored);
        progress.add(graph.nodes());
        this.specs = new JobSpecs(graph, settings, overrides, progress);
        this.failure = new Failure(graph, settings.failureAction(), progress);
        var items = new Items(graph, progress, specs, settings.server().mostJobs());
        this.endings = new Endings(graph, settings.failureAction(), progress, failure, specs, items);
        this.advance = new Advance(graph, settings, progress, failure, specs, items, endings);
    }

    /** The graph of a run in these states, with the items that its {@code forEach} nodes have or once had. */
    public static Graph graphOf(Graph planned, Map<String, NodeState> stored) {
        return planned.ofRun(node -> {
            NodeState state = stored.get(node.path());
            int items = state == null ? 0 : state.listed().size();
            while (stored.containsKey(node.pathOfItem(items))) {
                items++;
            }
            return items;
        });
    }

    public Graph graph() {
        return graph;
    }

    public RunSettings settings() {
        return settings;
    }

    public Status status() {
        return progress.status(root);
    }

    public NodeState state(Node node) {
        return progress.of(node);
    }

    /** Whether this is a job that has ended badly for good, with nothing after it that makes up for that. */
    public boolean isFailedBy(Node node) {
        return Gate.failsTheRun(node, progress);
    }

    boolean wasCutOff(Node node) {
        return Gate.wasCutOff(node, progress);
    }

    /** Whether the job counts as done for the run's logical date. One that a partial backfill left out does not. */
    public boolean hasDone(Node job) {
        return progress.status(job).isGood() && !(settings.kind() == RunKind.BACKFILL && settings.disables(job));
    }

    public String typeOf(Node job) {
        return specs.typeOf(job);
    }

    /** The keys that the job has itself, as opposed to those that it inherits. */
    public Set<String> ownKeysOf(Node job) {
        return specs.ownKeys(job).values().keySet();
    }

    /** What this attempt of the job is to do. */
    public JobSpec specOf(Node job, int attempt) {
        return specs.of(job, attempt);
    }

    /** Whether a file, an override or a parameter gives the job such a key. Far cheaper than {@link #specOf}. */
    public boolean hasKeyStartingWith(String prefix, Node job) {
        return specs.hasKeyStartingWith(prefix, job);
    }

    /** What has changed since this was last called, in order. */
    public List<Change> takeChanges() {
        return progress.takeChanges();
    }

    // What admission decides

    /** Whether the run has yet to begin, for the first time or after {@link #reopen}. */
    public boolean isWaitingToBegin() {
        return status() == READY || status() == QUEUED;
    }

    public void holdBack(Hold hold, Instant now) {
        if (isWaitingToBegin() && !hold.equals(state(root).hold())) {
            progress.set(root, state(root).queued(hold, null), now);
        }
    }

    public void begin(Instant now) {
        if (isWaitingToBegin()) {
            advance.enter(root, state(root), now);
            advance.settle(now);
        }
    }

    /** Notes why a run that has begun gets nowhere, or with null that it moves again. */
    public void stall(@Nullable Hold hold, Instant now) {
        boolean moving = status() == RUNNING || status() == FAILED_FINISHING;
        if (moving && !Objects.equals(hold, state(root).hold())) {
            progress.set(root, state(root).held(hold), now);
        }
    }

    /** Makes a queued job wait for something other than a slot. */
    public void hold(Node job, Hold hold, Instant now) {
        if (progress.isUnplaced(job) && !hold.equals(state(job).hold())) {
            progress.set(job, state(job).queued(hold, null), now);
        }
    }

    /** Ends a job's hold of this kind, unless that has a time which has not come. */
    public void release(Node job, Hold.Kind kind, Instant now) {
        Hold hold = state(job).hold();
        if (hold != null
                && hold.kind() == kind
                && (hold.until() == null || !hold.until().isAfter(now))) {
            hold(job, FOR_SLOT, now);
        }
    }

    public void place(Node job, Placement placement, Instant now) {
        if (state(job).isHeldFor(Hold.Kind.SLOT)) {
            var hold = Hold.of(Hold.Kind.EXECUTOR, "being started by executor " + placement.executor());
            progress.set(job, state(job).queued(hold, placement), now);
        }
    }

    /** Lets a job that has nothing to do succeed without an executor. */
    public void pass(Node job, Instant now) {
        if (state(job).isHeldFor(Hold.Kind.SLOT)) {
            progress.set(job, state(job).running(now), now);
            progress.set(job, state(job).ended(SUCCEEDED, now, null, Map.of()), now);
            advance.settle(now);
        }
    }

    // What executors report

    public void started(Node job, long task, Instant at, Instant now) {
        if (isLive(job, task) && progress.status(job) == QUEUED) {
            progress.set(job, state(job).running(at), now);
        }
    }

    /** The task will never start, so the same attempt may go elsewhere. */
    public void refused(Node job, long task, Instant now) {
        if (!isLive(job, task)) {
            return;
        }
        if (progress.status(job) == QUEUED) {
            progress.set(job, state(job).queued(FOR_SLOT, null), now);
        } else {
            ended(job, task, AttemptResult.of(Outcome.LOST, now, "its executor no longer knows it"), now);
        }
    }

    public void ended(Node job, long task, AttemptResult result, Instant now) {
        if (!isLive(job, task)) {
            return;
        }
        if (result.startedAt() != null) {
            started(job, task, result.startedAt(), now);
        }
        endings.ofAttempt(job, result, now);
        advance.settle(now);
    }

    // What becomes of waits

    /** Whether this is a node of type {@code wait} that is waiting now. */
    public boolean isWaiting(Node node) {
        return state(node).isHeldFor(Hold.Kind.WAIT);
    }

    public void stillWaiting(Node wait, String reason, Instant now) {
        if (isWaiting(wait) && !reason.equals(state(wait).reason())) {
            progress.set(wait, state(wait).held(Hold.of(Hold.Kind.WAIT, reason)), now);
        }
    }

    public void waitEnded(Node wait, AttemptResult result, Instant now) {
        if (isWaiting(wait)) {
            endings.ofWait(wait, result, now);
            advance.settle(now);
        }
    }

    // What people ask for

    /** Stops everything. The run is KILLING until the last of its processes is gone. */
    public void kill(String why, Instant now) {
        endings.killRun(why, now);
        advance.settle(now);
    }

    /**
     * Stops a job's attempt, which then counts as a failed one and may be retried. For an embedded flow, that is done to
     * each job in it that is at work. For the root, the run is killed.
     */
    public void killJob(Node node, String why, Instant now) {
        if (node.isRoot()) {
            kill(why, now);
            return;
        }
        for (Node job : atWorkIn(node)) {
            if (state(job).livePlacement() != null && progress.status(job) != KILLING) {
                progress.set(job, state(job).turned(KILLING, why), now);
            }
            waitEnded(job, AttemptResult.of(Outcome.KILLED, now, why), now);
        }
    }

    /** Whether it is a job on an executor, or a wait that is waiting. */
    public boolean isAtWork(Node node) {
        return state(node).livePlacement() != null || isWaiting(node);
    }

    /** What is at work of this node and all inside it. */
    public List<Node> atWorkIn(Node node) {
        var found = new ArrayList<Node>();
        for (var pending = new ArrayDeque<>(List.of(node)); !pending.isEmpty(); ) {
            Node next = pending.poll();
            pending.addAll(next.members());
            if (isAtWork(next)) {
                found.add(next);
            }
        }
        return found;
    }

    /** Ends the run at once, with no retry, because the one executor that had all its work is gone. */
    public void abandon(String why, Instant now) {
        if (status().isFinal()) {
            return;
        }
        if (status() != KILLING) {
            progress.set(root, state(root).turned(FAILED_FINISHING, why), now);
        }
        for (Node node : graph.nodes()) {
            NodeState state = state(node);
            if (isAtWork(node) || progress.isUnplaced(node)) {
                boolean killed = state.status() == KILLING;
                progress.set(
                        node, state.ended(killed ? KILLED : FAILED, now, killed ? state.remark() : why, Map.of()), now);
                failure.spread(node, why, now);
            } else if (state.status().isUnreached()) {
                advance.passOver(node, CANCELLED, why, now);
            }
        }
        advance.settleAll(now);
    }

    /** Jobs that are running go on, but nothing else moves. */
    public void pause(String why, Instant now) {
        if (status() == RUNNING || status() == FAILED_FINISHING) {
            progress.set(root, state(root).turned(PAUSED, null).held(Hold.of(Hold.Kind.PAUSE, why)), now);
        }
    }

    public void unpause(Instant now) {
        if (status() == PAUSED) {
            String why = failure.why();
            progress.set(root, state(root).turned(why == null ? RUNNING : FAILED_FINISHING, why), now);
            advance.settleAll(now);
        }
    }

    /**
     * Gives what failed, was killed or was cancelled another chance, and keeps what succeeded. A run that had ended
     * then waits to {@link #begin} again.
     */
    public void reopen(Instant now) {
        reopen(null, now);
    }

    /** @param why for the journal of a run that had ended */
    public void reopen(@Nullable String why, Instant now) {
        if (status() == KILLING || isWaitingToBegin()) {
            return;
        }
        if (status().isFinal() || status() == FAILED_FINISHING) {
            progress.set(root, state(root).turned(status().isFinal() ? READY : RUNNING, why), now);
        }
        new Reopening(graph, progress, settings).apply(now);
        failure.findAgain(now);
        advance.settleAll(now);
    }

    /** Clears and marks nodes. A run that had ended then waits to {@link #begin} again. */
    public void intervene(Intervention what, String why, Instant now) {
        if (status() == KILLING || what.obstacle(this).isPresent()) {
            return;
        }
        if (status().isFinal()) {
            progress.set(root, state(root).turned(READY, why), now);
        }
        new Rewriting(progress, settings, why, now).apply(what);
        failure.findAgain(now);
        if (!isWaitingToBegin()) {
            what.marked().forEach(node -> endings.failedForGood(node, now));
        }
        failure.cancelNeedlessWaits(now);
        advance.settleAll(now);
    }

    private boolean isLive(Node job, long task) {
        Placement placement = state(job).livePlacement();
        return placement != null && placement.task() == task;
    }
}
