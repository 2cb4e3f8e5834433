package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Status.CANCELLED;
import static dev.sluice.flow.engine.Status.DISABLED;
import static dev.sluice.flow.engine.Status.FAILED;
import static dev.sluice.flow.engine.Status.FAILED_FINISHING;
import static dev.sluice.flow.engine.Status.KILLED;
import static dev.sluice.flow.engine.Status.KILLING;
import static dev.sluice.flow.engine.Status.PAUSED;
import static dev.sluice.flow.engine.Status.READY;
import static dev.sluice.flow.engine.Status.RUNNING;
import static dev.sluice.flow.engine.Status.SKIPPED;
import static dev.sluice.flow.engine.Status.SUCCEEDED;

import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Draws the consequences of what has happened: decides each node whose parents have ended, and ends each flow whose nodes have. */
final class Advance {
    static final Hold FOR_SLOT = Hold.of(Hold.Kind.SLOT, "waiting for a free slot");

    private final Graph graph;
    private final RunSettings settings;
    private final Progress progress;

    /** Why the run is not going to succeed, once that is certain. */
    private @Nullable String failure;

    Advance(Graph graph, RunSettings settings, Progress progress) {
        this.graph = graph;
        this.settings = settings;
        this.progress = progress;
        this.failure = graph.nodes().stream()
                .filter(node -> Gate.failsTheRun(node, progress))
                .findFirst()
                .map(this::describeFailure)
                .orElse(null);
    }

    @Nullable
    String failure() {
        return failure;
    }

    void forgetFailure() {
        failure = null;
    }

    String describeFailure(Node job) {
        NodeState state = progress.of(job);
        String how = state.status() == KILLED ? " was killed" : " failed";
        return "job " + job.path() + how + (state.remark() == null ? "" : ": " + state.remark());
    }

    /** Dooms every flow around the node. */
    void markFailing(Node node, String why, Instant now) {
        if (failure == null) {
            failure = why;
        }
        for (Node flow = node.container(); flow != null; flow = flow.container()) {
            if (progress.status(flow) == RUNNING) {
                progress.set(flow, progress.of(flow).turned(FAILED_FINISHING, why), now);
            }
        }
    }

    Optional<String> whyNothingStarts() {
        if (progress.status(graph.root()) == KILLING) {
            return Optional.of("the run was killed");
        }
        if (failure != null && settings.failureAction() == FailureAction.FINISH_CURRENT) {
            return Optional.of("nothing new starts after a failure, and " + failure);
        }
        return Optional.empty();
    }

    /** For when more has changed than the tallies show. */
    void settleAll(Instant now) {
        graph.nodes().forEach(progress::review);
        settle(now);
    }

    void settle(Instant now) {
        while (progress.status(graph.root()) != PAUSED) {
            Node node = progress.nextToReview();
            if (node == null) {
                return;
            }
            Node container = node.container();
            if (isOpenFlow(node) && progress.membersAreFinal(node)) {
                close(node, now);
            } else if (container != null
                    && isOpenFlow(container)
                    && isUnreached(node)
                    && progress.parentsAreFinal(node)) {
                decide(node, now);
            }
        }
    }

    private void decide(Node node, Instant now) {
        if (progress.status(node) == DISABLED) {
            passOver(node, SKIPPED, "it is disabled", now);
            return;
        }
        Optional<String> objection = whyNothingStarts().or(() -> Gate.objection(node, progress));
        if (objection.isPresent()) {
            passOver(node, CANCELLED, objection.get(), now);
            return;
        }
        Optional<String> needless = Gate.reasonToSkip(node, progress, settings, now);
        if (needless.isPresent()) {
            passOver(node, SKIPPED, needless.get(), now);
        } else if (node.isFlow()) {
            enter(node, now);
        } else if (node.plan().type().equals(Node.WAIT)) {
            progress.set(node, progress.of(node).running(now).held(Hold.of(Hold.Kind.WAIT, "waiting")), now);
        } else {
            progress.set(node, progress.of(node).queued(FOR_SLOT, null), now);
        }
    }

    void enter(Node flow, Instant now) {
        progress.set(flow, progress.of(flow).running(now), now);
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
        if (state.status() != RUNNING) {
            // As in Azkaban, a flow whose only trouble is a job that overran its time ends as that job did.
            boolean killed = state.status() == KILLING || (hasMember(flow, KILLED) && !hasMember(flow, FAILED));
            // A run that was stored while it was held has only the hold's reason.
            String why = state.remark() == null ? failure : state.remark();
            progress.set(flow, state.ended(killed ? KILLED : FAILED, now, why, Map.of()), now);
            return;
        }
        var outputs = new LinkedHashMap<String, String>();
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
            outputs.putAll(flow.isRoot() ? Map.of() : last.outputs());
        }
        progress.set(flow, state.ended(SUCCEEDED, now, null, outputs), now);
    }

    private boolean hasMember(Node flow, Status status) {
        return flow.members().stream().anyMatch(member -> progress.status(member) == status);
    }

    private boolean isOpenFlow(Node node) {
        Status status = progress.status(node);
        return node.isFlow() && (status == RUNNING || status == FAILED_FINISHING || status == KILLING);
    }

    boolean isUnreached(Node node) {
        return progress.status(node) == READY || progress.status(node) == DISABLED;
    }
}
