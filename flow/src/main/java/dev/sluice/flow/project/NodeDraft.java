package dev.sluice.flow.project;

import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.NodeRules;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node on its way to a {@link NodePlan}, which still knows where each of its parts was written. */
final class NodeDraft {
    static final String FLOW_TYPE = "flow";

    final int position;
    final Text name;
    /** Empty if it has none, which has been reported. */
    final Text type;

    final String folder;
    final Scope scope;
    final List<Text> dependencies = new ArrayList<>();
    final List<NodeDraft> parents = new ArrayList<>();
    /** The nodes whose outputs its condition reads. */
    final List<NodeDraft> consulted = new ArrayList<>();

    @Nullable
    Text condition;

    @Nullable
    Text onlyIf;

    @Nullable
    Text forEach;

    @Nullable
    FlowDraft embedded;
    /** The node that it is written inside. */
    @Nullable
    NodeDraft container;

    NodeRules rules = NodeRules.NONE;
    boolean hasChildren;

    /** Whether it has an <code>${item}</code>, from its own {@code forEach} or from that of a flow that it is in. */
    boolean isRepeated;

    NodeDraft(int position, Text name, Text type, String folder, Scope scope) {
        this.position = position;
        this.name = name;
        this.type = type;
        this.folder = folder;
        this.scope = scope;
    }

    boolean isFlow() {
        return type.value().equals(FLOW_TYPE);
    }

    /** Its path in a Flow 2.0 flow. */
    String path() {
        return container == null ? name.value() : container.path() + ":" + name.value();
    }

    NodePlan toPlan() {
        return new NodePlan(
                name.value(),
                type.value(),
                positionsOf(parents),
                condition == null ? null : condition.value(),
                embedded == null ? null : embedded.id.value(),
                folder,
                Scope.valuesOf(scope.own()),
                name.file(),
                name.line(),
                rules);
    }

    static List<Integer> positionsOf(List<NodeDraft> nodes) {
        return nodes.stream().map(node -> node.position).toList();
    }
}
