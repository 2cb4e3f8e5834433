package dev.sluice.flow.plan;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job, or a node that embeds a flow.
 *
 * @param parents positions in {@link ProjectPlan#nodes()}
 * @param condition as written, and known to parse
 * @param flow the id of the flow that it embeds; null for a job
 * @param folder where in the project it starts, and whose {@code .properties} it inherits; the root is {@code ""}
 * @param properties its own keys, unexpanded
 */
public record NodePlan(
        String name,
        String type,
        List<Integer> parents,
        @Nullable String condition,
        @Nullable String flow,
        String folder,
        Map<String, String> properties,
        String file,
        int line,
        NodeRules rules) {

    /** Most nodes have no rules, and a plan may have very many nodes. */
    public NodePlan {
        rules = NodeRules.NONE.equals(rules) ? NodeRules.NONE : rules;
    }
}
