package dev.sluice.contracts.project;

import dev.sluice.flow.plan.NodeRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A flow with its embedded flows unfolded: {@code GET /{project}/flows/graph?flow}. The id of an inline embedded flow
 * works too. Error: FLOW_NOT_FOUND.
 *
 * @param version the current one, which this comes from
 * @param condition of an inline embedded flow
 * @param nodes each flow before its members
 */
public record FlowGraph(
        FlowView flow, int version, @Nullable String condition, List<Node> nodes) {

    /**
     * A job or an embedded flow.
     *
     * @param path its name within the flow, such as {@code sub:load}
     * @param container the path of the embedded flow that it is directly in
     * @param flow the id of the flow that it embeds
     * @param dependsOn plain names
     * @param rules null if it has none
     */
    public record Node(
            String path,
            String name,
            @Nullable String container,
            String type,
            @Nullable String flow,
            List<String> dependsOn,
            @Nullable String condition,
            @Nullable NodeRules rules) {}
}
