package dev.sluice.flow.project;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells for many pairs of nodes at once which of them depend on each other. */
final class Ancestry {
    record Pair(NodeDraft earlier, NodeDraft later) {
        Pair reversed() {
            return new Pair(later, earlier);
        }
    }

    private Ancestry() {}

    /** The pairs whose first node is an ancestor of the second. One pass over the graph traces 64 nodes, a bit each. */
    static Set<Pair> inOrder(List<Pair> pairs, List<NodeDraft> order) {
        var found = new HashSet<Pair>();
        if (pairs.isEmpty()) {
            return found;
        }
        Map<NodeDraft, List<Pair>> byEarlier = pairs.stream().collect(Collectors.groupingBy(Pair::earlier));
        List<NodeDraft> traced = List.copyOf(byEarlier.keySet());
        int[] positions = order.stream().mapToInt(node -> node.position).toArray();
        int[][] parents =
                order.stream().map(node -> Ordering.positionsOf(node.parents)).toArray(int[][]::new);
        var reached = new long[order.size()];
        for (int from = 0; from < traced.size(); from += Long.SIZE) {
            List<NodeDraft> batch = traced.subList(from, Math.min(from + Long.SIZE, traced.size()));
            Arrays.fill(reached, 0);
            for (int bit = 0; bit < batch.size(); bit++) {
                reached[batch.get(bit).position] = 1L << bit;
            }
            for (int i = 0; i < positions.length; i++) {
                for (int parent : parents[i]) {
                    reached[positions[i]] |= reached[parent];
                }
            }
            for (int bit = 0; bit < batch.size(); bit++) {
                for (Pair pair : byEarlier.getOrDefault(batch.get(bit), List.of())) {
                    if (pair.earlier() != pair.later() && (reached[pair.later().position] >>> bit & 1) == 1) {
                        found.add(pair);
                    }
                }
            }
        }
        return found;
    }
}
