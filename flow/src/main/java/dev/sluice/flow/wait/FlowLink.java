package dev.sluice.flow.wait;

import dev.sluice.flow.plan.FlowName;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.plan.StartAfter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One flow depends on another: it has a wait for it, or is started by its end.
 *
 * @param job the path of the wait; null for a start
 * @param on null for a wait
 */
public record FlowLink(
        String flow, FlowName upstream, @Nullable String job, StartAfter.@Nullable On on, String file, int line) {
    /** All of a project's, but for waits that name their flow by a reference. */
    public static List<FlowLink> allIn(ProjectPlan project) {
        boolean hasWaits =
                project.nodes().stream().anyMatch(node -> awaitedBy(node).isPresent());
        var links = new ArrayList<FlowLink>();
        for (FlowPlan flow : project.flows().values()) {
            for (StartAfter start : flow.rules().startAfter()) {
                links.add(new FlowLink(flow.id(), start.flow(), null, start.on(), flow.file(), start.line()));
            }
            if (hasWaits && !flow.inline()) {
                for (Node node : new Graph(project, flow).nodes()) {
                    NodePlan plan = node.plan();
                    awaitedBy(plan)
                            .ifPresent(name -> links.add(
                                    new FlowLink(flow.id(), name, node.path(), null, plan.file(), plan.line())));
                }
            }
        }
        return links;
    }

    public boolean startsItsFlow() {
        return on != null;
    }

    /** Such as {@code waits for}. */
    public String verb() {
        return startsItsFlow() ? "starts after" : "waits for";
    }

    private static Optional<FlowName> awaitedBy(NodePlan node) {
        boolean isForFlow = node.type().equals(Node.WAIT)
                && node.properties().getOrDefault(WaitKeys.KIND, "flow").strip().equalsIgnoreCase("flow");
        return Optional.ofNullable(isForFlow ? node.properties().get("flow") : null)
                .filter(text -> !WaitKeys.isComputed(text))
                .flatMap(FlowName::parse);
    }
}
