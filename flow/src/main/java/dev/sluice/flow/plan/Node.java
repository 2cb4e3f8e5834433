package dev.sluice.flow.plan;

import dev.sluice.flow.condition.Condition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One place in a {@link Graph}. A flow that is embedded twice has two nodes for each of its jobs. */
public final class Node {
    /** The type of a node that only waits for something, and so takes no slot. */
    public static final String WAIT = "wait";

    private final Graph graph;
    private final int index;
    private final int position;
    private final String path;
    private final NodePlan plan;
    private final @Nullable Condition condition;
    private final @Nullable Node container;
    private final List<Node> parents = new ArrayList<>();
    private final List<Node> children = new ArrayList<>();
    private final List<Node> members = new ArrayList<>();

    Node(Graph graph, int position, NodePlan plan, @Nullable Node container) {
        this.graph = graph;
        this.index = graph.nodes().size();
        this.position = position;
        this.plan = plan;
        this.condition = plan.condition() == null ? null : Condition.parse(plan.condition());
        this.container = container;
        if (container == null) {
            this.path = "";
        } else {
            this.path = container.pathOf(plan.name());
            container.members.add(this);
        }
    }

    void dependOn(Node parent) {
        parents.add(parent);
        parent.children.add(this);
    }

    /** Its position in {@link Graph#nodes()}. */
    public int index() {
        return index;
    }

    /** Its position in {@link ProjectPlan#nodes()}; -1 for the root. */
    public int position() {
        return position;
    }

    /** Its name within the run, such as {@code sub:load}; empty for the root. */
    public String path() {
        return path;
    }

    private String pathOf(String member) {
        return isRoot() ? member : path + ":" + member;
    }

    public String name() {
        return plan.name();
    }

    public NodePlan plan() {
        return plan;
    }

    public @Nullable Condition condition() {
        return condition;
    }

    /** The node of this name in the same flow. */
    public Optional<Node> sibling(String name) {
        return container == null ? Optional.empty() : graph.find(container.pathOf(name));
    }

    /** The flow that it is directly in; null for the root. */
    public @Nullable Node container() {
        return container;
    }

    public boolean isRoot() {
        return container == null;
    }

    public boolean isFlow() {
        return plan.flow() != null;
    }

    public List<Node> parents() {
        return Collections.unmodifiableList(parents);
    }

    public List<Node> children() {
        return Collections.unmodifiableList(children);
    }

    /** The nodes directly in this flow; empty for a job. */
    public List<Node> members() {
        return Collections.unmodifiableList(members);
    }

    @Override
    public String toString() {
        return isRoot() ? name() : path;
    }
}
