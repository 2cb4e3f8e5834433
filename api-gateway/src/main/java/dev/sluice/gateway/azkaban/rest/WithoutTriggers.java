package dev.sluice.gateway.azkaban.rest;

import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.flow.plan.NodeRules;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** In Azkaban the dependencies of a trigger are no nodes of its flow, so its clients are not shown their waits. */
final class WithoutTriggers {
    private WithoutTriggers() {}

    static FlowGraph of(FlowGraph graph) {
        List<FlowGraph.Node> nodes = of(
                graph.nodes(),
                FlowGraph.Node::path,
                FlowGraph.Node::rules,
                (node, waits) -> new FlowGraph.Node(
                        node.path(),
                        node.name(),
                        node.container(),
                        node.type(),
                        node.flow(),
                        others(node.dependsOn(), node.container(), waits),
                        node.condition(),
                        node.rules()));
        return new FlowGraph(graph.flow(), graph.version(), graph.condition(), nodes);
    }

    static List<NodeView> of(List<NodeView> nodes) {
        return of(
                nodes,
                NodeView::path,
                NodeView::rules,
                (node, waits) -> new NodeView(
                        node.path(),
                        node.name(),
                        node.container(),
                        node.type(),
                        node.flow(),
                        others(node.dependsOn(), node.container(), waits),
                        node.condition(),
                        node.rules(),
                        node.item(),
                        node.status(),
                        node.reason(),
                        node.attempt(),
                        node.startedAt(),
                        node.endedAt(),
                        node.updatedAt(),
                        node.pastAttempts()));
    }

    private static <N> List<N> of(
            List<N> nodes,
            Function<N, String> path,
            Function<N, @Nullable NodeRules> rules,
            BiFunction<N, Set<String>, N> unlinked) {
        Set<String> waits = nodes.stream()
                .filter(node -> isOfTrigger(rules.apply(node)))
                .map(path)
                .collect(Collectors.toSet());
        return waits.isEmpty()
                ? nodes
                : nodes.stream()
                        .filter(node -> !waits.contains(path.apply(node)))
                        .map(node -> unlinked.apply(node, waits))
                        .toList();
    }

    private static boolean isOfTrigger(@Nullable NodeRules rules) {
        return rules != null && rules.ofTrigger();
    }

    /** The waits are all at the top of their flow. */
    private static List<String> others(List<String> parents, @Nullable String container, Set<String> waits) {
        return parents.stream()
                .filter(name -> container != null || !waits.contains(name))
                .toList();
    }
}
