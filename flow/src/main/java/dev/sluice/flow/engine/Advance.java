package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Status.CANCELLED;
import static dev.sluice.flow.engine.Status.DISABLED;
import static dev.sluice.flow.engine.Status.FAILED;
import static dev.sluice.flow.engine.Status.FAILED_FINISHING;
import static dev.sluice.flow.engine.Status.KILLED;
import static dev.sluice.flow.engine.Status.KILLING;
import static dev.sluice.flow.engine.Status.PAUSED;
import static dev.sluice.flow.engine.Status.RUNNING;
import static dev.sluice.flow.engine.Status.SKIPPED;
import static dev.sluice.flow.engine.Status.SUCCEEDED;

import dev.sluice.flow.condition.OnlyIf;
import dev.sluice.flow.engine.Tally.Step;
import dev.sluice.flow.fault.FixableException;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Draws the consequences of what has happened: decides each node whose gate opens, and ends each flow whose nodes have. */
final class Advance {
    static final Hold FOR_SLOT = Hold.of(Hold.Kind.SLOT, "waiting for a free slot");

    private final Graph graph;
    private final RunSettings settings;
    private final Progress progress;
    private final Failure failure;
    private final JobSpecs specs;
    private final Items items;
    private final Endings endings;

    Advance(
            Graph graph,
            RunSettings settings,
            Progress progress,
            Failure failure,
            JobSpecs specs,
            Items items,
            Endings endings) {
        this.graph = graph;
        this.settings = settings;
        this.progress = progress;
        this.failure = failure;
        this.specs = specs;
        this.items = items;
        this.endings = endings;
    }

    /** For when more has changed than the tallies show. */
    void settleAll(Instant now) {
        items.reviewAll();
        settle(now);
    }

    void settle(Instant now) {
        while (progress.status(graph.root()) != PAUSED) {
            Node node = progress.nextToReview();
            if (node == null) {
                return;
            }
            if (isOpenFlow(node) && progress.membersAreFinal(node)) {
                close(node, now);
            } else if (isOpenFlow(node) && node.isForEach()) {
                items.takeTurns(node, item -> decide(item, now));
            } else if (!node.isRoot()
                    && !node.isItem()
                    && isOpenFlow(node.enclosing())
                    && progress.status(node).isUnreached()) {
                decide(node, now);
            }
        }
    }

    private void decide(Node node, Instant now) {
        if (progress.status(node) == DISABLED) {
            if (progress.parentsOf(node).isComplete()) {
                passOver(node, SKIPPED, "it is disabled", now);
            }
            return;
        }
        Gate.Verdict verdict = Gate.of(node, progress);
        if (verdict.step() == Step.WAIT) {
            return;
        }
        Optional<String> stopped = failure.stops(node);
        if (stopped.isEmpty() && !node.isFlow() && node.plan().type().equals(Node.WAIT)) {
            stopped = failure.makesNeedless(node);
        }
        if (stopped.isPresent()) {
            passOver(node, CANCELLED, stopped.get(), now);
        } else if (verdict.step() != Step.RUN) {
            passOver(node, verdict.step() == Step.SKIP ? SKIPPED : CANCELLED, verdict.why(), now);
        } else {
            try {
                reasonToSkip(node, now)
                        .ifPresentOrElse(why -> passOver(node, SKIPPED, why, now), () -> start(node, now));
            } catch (FixableException e) {
                node.members().forEach(member -> passOver(member, CANCELLED, node.path() + " failed", now));
                progress.set(node, progress.of(node).ended(FAILED, now, e.getMessage(), Map.of()), now);
                endings.failedForGood(node, now);
            }
        }
    }

    /** Why a node that may run need not. For a {@code forEach} that is decided once, and not for each item. */
    private Optional<String> reasonToSkip(Node node, Instant now) {
        if (node.isItem()) {
            return progress.itemOf(node) == null ? Optional.of("it is no longer in the list") : Optional.empty();
        }
        Optional<String> tooEarly = Gate.tooEarly(node, settings);
        if (tooEarly.isPresent()) {
            return tooEarly;
        }
        Instant nextDue = settings.dates().nextDue();
        if (node.plan().rules().latestOnly() && nextDue != null && !now.isBefore(nextDue)) {
            return Optional.of("it is for the latest run only, and the schedule was due again at " + nextDue);
        }
        String onlyIf = node.plan().rules().onlyIf();
        return onlyIf == null || OnlyIf.parse(onlyIf).holds(reference -> specs.valueOf(node, "onlyIf", reference))
                ? Optional.empty()
                : Optional.of("its onlyIf is false: " + onlyIf);
    }

    private void start(Node node, Instant now) {
        NodeState state = progress.of(node);
        if (node.isForEach()) {
            List<String> list = state.items() == null ? items.unfold(node) : state.items();
            if (list.isEmpty()) {
                passOver(node, SKIPPED, "its forEach list is empty", now);
            } else {
                enter(node, state.listing(list), now);
            }
        } else if (node.isFlow()) {
            enter(node, state, now);
        } else if (node.plan().type().equals(Node.WAIT)) {
            progress.set(node, state.running(now).held(Hold.of(Hold.Kind.WAIT, "waiting")), now);
        } else {
            progress.set(node, state.queued(FOR_SLOT, null), now);
        }
    }

    void enter(Node flow, NodeState state, Instant now) {
        progress.set(flow, state.running(now), now);
        failure.show(flow, now);
        flow.members().forEach(progress::review);
        progress.review(flow);
    }

    /** Ends a node that will not run, and with it everything inside it. */
    void passOver(Node node, Status outcome, String why, Instant now) {
        var pending = new ArrayDeque<>(List.of(node));
        while (!pending.isEmpty()) {
            Node next = pending.poll();
            if (!progress.status(next).isFinal()) {
                Status status = progress.status(next) == DISABLED ? SKIPPED : outcome;
                progress.set(next, progress.of(next).ended(status, now, why, Map.of()), now);
                pending.addAll(next.members());
            }
        }
    }

    private void close(Node flow, Instant now) {
        NodeState state = progress.of(flow);
        Results results = flow.isForEach() ? items.resultsOf(flow) : Results.NONE;
        if (state.status() != RUNNING) {
            // As in Azkaban, a flow whose only trouble is a job that overran its time ends as that job did.
            boolean killed = state.status() == KILLING || (hasMember(flow, KILLED) && !hasMember(flow, FAILED));
            // A run that was stored while it was held has only the hold's reason.
            String why = state.remark() == null ? failure.why() : state.remark();
            progress.set(flow, state.ended(killed ? KILLED : FAILED, now, why, results.outputs()), now);
            return;
        }
        var outputs = new LinkedHashMap<>(results.outputs());
        for (Node end : flow.members()) {
            NodeState last = progress.of(end);
            if (!end.children().isEmpty()) {
                continue;
            }
            if (last.status().isBad()) {
                String why = "%s, at its end, is %s: %s".formatted(end.path(), last.status(), last.remark());
                progress.set(flow, state.ended(KILLED, now, why, Map.of()), now);
                return;
            }
            // Nothing comes after the run itself, so it has no use for outputs.
            outputs.putAll(flow.isRoot() || flow.isForEach() ? Map.of() : last.outputs());
        }
        progress.set(flow, state.ended(SUCCEEDED, now, results.problem(), outputs), now);
    }

    private boolean hasMember(Node flow, Status status) {
        return flow.members().stream().anyMatch(member -> progress.status(member) == status);
    }

    private boolean isOpenFlow(Node node) {
        Status status = progress.status(node);
        return node.isFlow() && (status == RUNNING || status == FAILED_FINISHING || status == KILLING);
    }
}
