package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Node;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** The part of a graph around some nodes. Dependencies reach into and out of embedded flows. */
public final class Selection {
    private Selection() {}

    /** The nodes, those before or after them if asked, and all that is inside any of these, in the graph's order. */
    public static List<Node> of(List<Node> all, Collection<Node> named, boolean upstream, boolean downstream) {
        var chosen = new BitSet();
        named.forEach(node -> chosen.set(node.index()));
        if (upstream) {
            chosen.or(reached(named, Node::parents));
        }
        if (downstream) {
            chosen.or(reached(named, Node::children));
        }
        for (Node node : all) {
            if (!node.isRoot() && chosen.get(node.enclosing().index())) {
                chosen.set(node.index());
            }
        }
        return chosen.stream().mapToObj(all::get).filter(node -> !node.isRoot()).toList();
    }

    private static BitSet reached(Collection<Node> from, Function<Node, List<Node>> neighbours) {
        var found = new BitSet();
        var visited = new BitSet();
        for (var pending = new ArrayDeque<>(from); !pending.isEmpty(); ) {
            Node node = pending.poll();
            if (!visited.get(node.index()) && !node.isRoot()) {
                visited.set(node.index());
                neighbours.apply(node).forEach(next -> found.set(next.index()));
                pending.addAll(neighbours.apply(node));
                pending.add(node.enclosing());
            }
        }
        return found;
    }
}
