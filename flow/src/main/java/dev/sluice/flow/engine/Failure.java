package dev.sluice.flow.engine;

import static dev.sluice.flow.engine.Status.CANCELLED;
import static dev.sluice.flow.engine.Status.FAILED_FINISHING;
import static dev.sluice.flow.engine.Status.KILLED;
import static dev.sluice.flow.engine.Status.KILLING;
import static dev.sluice.flow.engine.Status.RUNNING;

import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a run is not going to succeed, once that is certain, and what may still start in it. */
final class Failure {
    private final Graph graph;
    private final FailureAction action;
    private final Progress progress;

    /** For each flow that holds a failure, the first. */
    private final Map<Node, String> within = new HashMap<>();

    Failure(Graph graph, FailureAction action, Progress progress) {
        this.graph = graph;
        this.action = action;
        this.progress = progress;
        find();
    }

    private void find() {
        for (Node node : graph.nodes()) {
            if (Gate.failsTheRun(node, progress)) {
                note(node, describe(node));
            }
        }
    }

    private void note(Node node, String why) {
        for (Node flow = node.container(); flow != null; flow = flow.container()) {
            within.putIfAbsent(flow, why);
        }
    }

    @Nullable
    String why() {
        return within.get(graph.root());
    }

    String describe(Node job) {
        NodeState state = progress.of(job);
        String how = state.status() == KILLED ? " was killed" : " failed";
        return "job " + job.path() + how + (state.remark() == null ? "" : ": " + state.remark());
    }

    /** Dooms every flow around the node. */
    void spread(Node node, String why, Instant now) {
        note(node, why);
        for (Node flow = node.container(); flow != null; flow = flow.container()) {
            show(flow, now);
        }
    }

    /** For when nodes have been wound back or marked, so that failures may have gone or come. */
    void findAgain(Instant now) {
        within.clear();
        find();
        graph.nodes().stream().filter(Node::isFlow).forEach(flow -> show(flow, now));
    }

    /** Gives a flow that is under way the status that says whether it holds a failure. */
    void show(Node flow, Instant now) {
        String why = within.get(flow);
        if (progress.status(flow) == (why == null ? FAILED_FINISHING : RUNNING)) {
            progress.set(flow, progress.of(flow).turned(why == null ? RUNNING : FAILED_FINISHING, why), now);
        }
    }

    /** Why no new attempt of the node may start, if none may. */
    Optional<String> stops(Node node) {
        return stops(node, true);
    }

    private Optional<String> stops(Node node, boolean itemsGoOn) {
        if (progress.status(graph.root()) == KILLING) {
            return Optional.of("the run was killed");
        }
        if (why() != null && action == FailureAction.FINISH_CURRENT && !goesOnRegardless(node, itemsGoOn)) {
            return Optional.of("nothing new starts after a failure, and " + why());
        }
        return Optional.empty();
    }

    /** Cancels the waits after which nothing may start any more. They would only hold up the run's end and its alert. */
    void cancelNeedlessWaits(Instant now) {
        for (Node node : graph.nodes()) {
            if (progress.of(node).isHeldFor(Hold.Kind.WAIT)) {
                makesNeedless(node)
                        .ifPresent(
                                why -> progress.set(node, progress.of(node).ended(CANCELLED, now, why, Map.of()), now));
            }
        }
    }

    /** Why nothing is gained by this wait any more, if that is so. An item goes on for its work, and a wait does none. */
    Optional<String> makesNeedless(Node wait) {
        return stops(wait, false)
                .filter(why ->
                        nextAfter(wait).stream().allMatch(next -> stops(next).isPresent()));
    }

    private static List<Node> nextAfter(Node node) {
        Node last = node;
        while (last.children().isEmpty() && !last.isRoot()) {
            last = last.enclosing();
        }
        return last.children();
    }

    /** What has a rule or was cleared does, with all that is in it. So does an item, until something in it fails. */
    private boolean goesOnRegardless(Node node, boolean itemsGoOn) {
        Node item = null;
        for (Node at = node; !at.isRoot(); at = at.enclosing()) {
            if (at.triggerRule() != null || progress.of(at).clearedAt() != null) {
                return true;
            }
            item = item == null && at.isItem() ? at : item;
        }
        return itemsGoOn && (node.isItem() || (item != null && !within.containsKey(item)));
    }
}
