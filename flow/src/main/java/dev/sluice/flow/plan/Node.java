package dev.sluice.flow.plan;

import dev.sluice.flow.condition.Condition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One place in a {@link Graph}. A flow that is embedded twice has two nodes for each of its jobs. */
public final class Node {
    /** The type of a node that only waits for something, and so takes no slot. */
    public static final String WAIT = "wait";

    private final Graph graph;
    private final int index;
    private final int position;
    private final int item;
    private final String path;
    private final String pathInPlan;
    private final NodePlan plan;
    private final @Nullable Condition condition;
    private final @Nullable Node container;
    private final List<Node> parents = new ArrayList<>();
    private final List<Node> children = new ArrayList<>();
    private final List<Node> members = new ArrayList<>();

    /** @param item its place in the list of the {@code forEach} that contains it, or -1 */
    Node(Graph graph, int position, NodePlan plan, @Nullable Node container, int item) {
        this.graph = graph;
        this.index = graph.nodes().size();
        this.position = position;
        this.item = item;
        this.plan = plan;
        this.condition = plan.condition() == null || item >= 0 ? null : Condition.parse(plan.condition());
        this.container = container;
        if (container == null) {
            this.path = "";
            this.pathInPlan = "";
        } else if (item >= 0) {
            this.path = container.pathOfItem(item);
            this.pathInPlan = container.pathInPlan;
        } else {
            this.path = container.pathOf(plan.name());
            this.pathInPlan =
                    container.path.equals(container.pathInPlan) ? path : container.pathInPlan + ":" + plan.name();
        }
        if (container != null) {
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

    /** Its name within the run, such as {@code sub:load} or {@code sub[2]:load}; empty for the root. */
    public String path() {
        return path;
    }

    /** Its path without the numbers of items. */
    public String pathInPlan() {
        return pathInPlan;
    }

    public String pathOfItem(int number) {
        return path + "[" + number + "]";
    }

    private String pathOf(String member) {
        return isRoot() ? member : path + ":" + member;
    }

    public String name() {
        return isItem() ? plan.name() + "[" + item + "]" : plan.name();
    }

    public NodePlan plan() {
        return plan;
    }

    public @Nullable Condition condition() {
        return condition;
    }

    /** Null if it has none, or is an item, which has those of its container. */
    public @Nullable NodeRules ownRules() {
        return isItem() || plan.rules().equals(NodeRules.NONE) ? null : plan.rules();
    }

    /** Its own, or else that of the nearest flow around it that has one. */
    public @Nullable String owner() {
        Node node = this;
        while (node.plan.rules().owner() == null && !node.isRoot()) {
            node = node.enclosing();
        }
        return node.plan.rules().owner();
    }

    /** Its timeout, if it is killed at one. A wait gives up by itself, and that of a {@code forEach} is for each item. */
    public @Nullable Duration killedAfter() {
        if (isRoot()) {
            return graph.flow().rules().timeout();
        }
        return isFlow() || plan.type().equals(WAIT) ? null : plan.rules().timeout();
    }

    public @Nullable TriggerRule triggerRule() {
        return isItem() ? null : plan.rules().triggerRule();
    }

    /** The node of this name in the same flow. */
    public Optional<Node> sibling(String name) {
        return container == null ? Optional.empty() : graph.find(container.pathOf(name));
    }

    /** The flow that it is directly in; null for the root. */
    public @Nullable Node container() {
        return container;
    }

    /** The same, of a node that is known not to be the root. */
    public Node enclosing() {
        return Objects.requireNonNull(container);
    }

    public boolean isRoot() {
        return container == null;
    }

    /** Whether it has members, and does nothing itself. */
    public boolean isFlow() {
        return plan.flow() != null || isForEach();
    }

    /** Whether its members are the items of its list, each with the same plan as itself. Only in a run's own graph. */
    public boolean isForEach() {
        return plan.rules().forEach() != null && graph.grows() && !isItem();
    }

    public boolean isItem() {
        return item >= 0;
    }

    /** The place of an item in its list. */
    public int item() {
        return item;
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
