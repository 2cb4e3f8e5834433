package dev.sluice.flow.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToIntFunction;

/**
 * One flow with its embedded flows unfolded. It never changes, so all runs of the flow share it, except that a
 * run with a {@code forEach} has a graph of its own, which gains a node for each item.
 *
 * <p>The flow itself is the root node, which lets the same rules start and end it and the flows inside it.
 */
public final class Graph {
    private final ProjectPlan project;
    private final FlowPlan flow;
    private final boolean grows;
    private final boolean hasForEach;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, Node> byPath = new HashMap<>();

    public Graph(ProjectPlan project, FlowPlan flow) {
        this(project, flow, false);
    }

    private Graph(ProjectPlan project, FlowPlan flow, boolean grows) {
        this.project = project;
        this.flow = flow;
        this.grows = grows;
        var root = new NodePlan(
                flow.id(), "flow", List.of(), null, flow.id(), "", Map.of(), flow.file(), 1, NodeRules.NONE);
        nodes.add(new Node(this, -1, root, null, -1));
        unfoldFrom(0);
        this.hasForEach = nodes.stream().anyMatch(node -> node.plan().rules().forEach() != null);
    }

    /**
     * The graph as one run has it. That is this one, unless the flow has a {@code forEach}.
     *
     * @param items how many items a {@code forEach} node has so far
     */
    public Graph ofRun(ToIntFunction<Node> items) {
        if (!hasForEach) {
            return this;
        }
        var own = new Graph(project, flow, true);
        for (int i = 0; i < own.nodes.size(); i++) {
            Node node = own.nodes.get(i);
            if (node.isForEach()) {
                own.grow(node, items.applyAsInt(node));
            }
        }
        return own;
    }

    /** Gives a {@code forEach} node at least this many items, and returns the nodes that are new. */
    public List<Node> grow(Node forEach, int items) {
        int first = nodes.size();
        for (int item = forEach.members().size(); item < items; item++) {
            add(new Node(this, forEach.position(), forEach.plan(), forEach, item));
        }
        unfoldFrom(first);
        return List.copyOf(nodes.subList(first, nodes.size()));
    }

    /** How many jobs and embedded flows there would be after {@link #grow}. */
    public long sizeWith(Node forEach, int items) {
        String embedded = forEach.plan().flow();
        long each =
                embedded == null ? 1 : new Graph(project, project.flow(embedded).orElseThrow(), true).nodes.size();
        return nodes.size() - 1 + each * Math.max(0, items - forEach.members().size());
    }

    boolean grows() {
        return grows;
    }

    private void unfoldFrom(int first) {
        // The list grows as flows are unfolded, so this also reaches the flows inside them.
        for (int i = first; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            String embedded = node.plan().flow();
            if (embedded != null && !node.isForEach()) {
                unfold(node, project.flow(embedded).orElseThrow());
            }
        }
    }

    private void unfold(Node container, FlowPlan embedded) {
        var members = new HashMap<Integer, Node>();
        for (int position : positionsOf(embedded)) {
            members.put(position, add(new Node(this, position, project.nodes().get(position), container, -1)));
        }
        for (Node node : container.members()) {
            node.plan().parents().forEach(parent -> node.dependOn(Objects.requireNonNull(members.get(parent))));
        }
    }

    private Node add(Node node) {
        nodes.add(node);
        byPath.put(node.path(), node);
        return node;
    }

    private SortedSet<Integer> positionsOf(FlowPlan embedded) {
        var found = new TreeSet<>(embedded.ends());
        var unvisited = new ArrayDeque<>(found);
        while (!unvisited.isEmpty()) {
            for (int parent : project.nodes().get(unvisited.pop()).parents()) {
                if (found.add(parent)) {
                    unvisited.push(parent);
                }
            }
        }
        return found;
    }

    public ProjectPlan project() {
        return project;
    }

    public FlowPlan flow() {
        return flow;
    }

    public Node root() {
        return nodes.get(0);
    }

    /** The root first, and every flow before its members. */
    public List<Node> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    /** The job or embedded flow with this path. */
    public Optional<Node> find(String path) {
        return Optional.ofNullable(byPath.get(path));
    }
}
