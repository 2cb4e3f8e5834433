package dev.sluice.cli.graph;

import dev.sluice.contracts.project.FlowGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

/** A graph's nodes in the order for drawing: each after all that it depends on, and inside its embedded flow. */
final class Layout {

    static final class Box {
        /** Stands for the name wherever the name would be read as code. */
        final String id;

        final FlowGraph.Node node;
        final List<Box> parents = new ArrayList<>();
        final List<Box> members = new ArrayList<>();
        private final List<Box> children = new ArrayList<>();
        private int parentsPlaced;

        private Box(String id, FlowGraph.Node node) {
            this.id = id;
            this.node = node;
        }
    }

    final List<Box> top = new ArrayList<>();

    Layout(List<FlowGraph.Node> nodes) {
        var byPath = new LinkedHashMap<String, Box>();
        for (FlowGraph.Node node : nodes) {
            byPath.put(node.path(), new Box("n" + byPath.size(), node));
        }
        var ready = new ArrayDeque<Box>();
        for (Box box : byPath.values()) {
            String container = box.node.container();
            for (String name : box.node.dependsOn()) {
                Box parent = Objects.requireNonNull(byPath.get(container == null ? name : container + ":" + name));
                box.parents.add(parent);
                parent.children.add(box);
            }
            if (box.parents.isEmpty()) {
                ready.add(box);
            }
        }
        for (Box box = ready.poll(); box != null; box = ready.poll()) {
            Box container = byPath.get(box.node.container());
            (container == null ? top : container.members).add(box);
            for (Box child : box.children) {
                if (++child.parentsPlaced == child.parents.size()) {
                    ready.add(child);
                }
            }
        }
    }
}
