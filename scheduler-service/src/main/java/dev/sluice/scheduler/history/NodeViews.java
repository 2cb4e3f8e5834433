package dev.sluice.scheduler.history;

import static java.util.stream.Collectors.groupingBy;

import dev.sluice.contracts.run.NodeView;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lays a run's attempts over its graph. */
final class NodeViews {
    private final Map<String, List<AttemptRow>> byPath;
    private final Map<String, NodeState> states = new HashMap<>();
    private final Set<String> disabled;

    private NodeViews(RunRow run, List<AttemptRow> attempts) {
        this.byPath = attempts.stream().collect(groupingBy(AttemptRow::node));
        this.disabled = Set.copyOf(run.options().disabled());
        attempts.forEach(attempt -> states.put(attempt.node(), attempt.state()));
    }

    static List<NodeView> of(RunRow run, Graph planned, List<AttemptRow> attempts) {
        var views = new NodeViews(run, attempts);
        return Run.graphOf(planned, views.states).nodes().stream()
                .skip(1)
                .map(views::of)
                .toList();
    }

    private NodeView of(Node node) {
        List<AttemptRow> attempts = byPath.getOrDefault(node.path(), List.of());
        int past = Math.max(0, attempts.size() - 1);
        NodeState state = stateOf(node);
        Node container = node.enclosing();
        List<String> list = node.isItem() ? stateOf(container).listed() : List.of();
        boolean awaitsItsTurn = state.status() == Status.READY
                && !list.isEmpty()
                && !stateOf(container).status().isUnreached();
        return new NodeView(
                node.path(),
                node.name(),
                container.isRoot() ? null : container.path(),
                node.plan().type(),
                node.plan().flow(),
                node.parents().stream().map(Node::name).toList(),
                node.isItem() ? null : node.plan().condition(),
                node.ownRules(),
                node.isItem() && node.item() < list.size() ? list.get(node.item()) : null,
                state.status(),
                awaitsItsTurn ? "waiting for its turn among the items" : state.reason(),
                state.attempt(),
                state.startedAt(),
                state.endedAt(),
                attempts.isEmpty() ? null : attempts.get(past).updatedAt(),
                attempts.subList(0, past).stream()
                        .map(row ->
                                new NodeView.PastAttempt(row.number(), row.status(), row.startedAt(), row.endedAt()))
                        .toList());
    }

    private NodeState stateOf(Node node) {
        return states.getOrDefault(node.path(), NodeState.untouched(disabled.contains(node.pathInPlan())));
    }
}
