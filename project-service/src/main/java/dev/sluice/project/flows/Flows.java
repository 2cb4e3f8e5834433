package dev.sluice.project.flows;

import static java.util.Comparator.comparing;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.project.content.CurrentPlans;
import dev.sluice.project.registry.Project;
import dev.sluice.project.registry.ProjectLog;
import dev.sluice.project.registry.Projects;
import dev.sluice.project.registry.TextLimit;
import dev.sluice.project.version.Versions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Shows and locks flows. */
@Service
class Flows {
    private final Projects projects;
    private final Versions versions;
    private final CurrentPlans plans;
    private final ProjectLog log;

    Flows(Projects projects, Versions versions, CurrentPlans plans, ProjectLog log) {
        this.projects = projects;
        this.versions = versions;
        this.plans = plans;
        this.log = log;
    }

    List<FlowView> list(String name) {
        Project project = projects.named(name);
        return versions.current(project).stream()
                .flatMap(version -> plans.of(project.id(), version.content()).flows().values().stream())
                .filter(flow -> !flow.inline())
                .sorted(comparing(FlowPlan::id))
                .map(flow -> view(project, flow))
                .toList();
    }

    FlowGraph graph(String name, String flowId) {
        Project project = projects.named(name);
        CurrentFlow flow = find(project, flowId);
        Graph graph = plans.graph(project.id(), flow.version().content(), flow.plan());
        List<FlowGraph.Node> nodes =
                graph.nodes().stream().skip(1).map(Flows::view).toList();
        return new FlowGraph(view(project, flow.plan()), flow.version().number(), condition(graph), nodes);
    }

    FlowLock lockOf(String name, String flowId) {
        Project project = projects.named(name);
        return project.lockOf(find(project, flowId).plan().id());
    }

    FlowLock setLock(String name, String flowId, FlowLock lock) {
        String message = TextLimit.LOCK_MESSAGE.check(Objects.requireNonNullElse(lock.message(), ""));
        String action = lock.locked() ? "Locked" : "Unlocked";
        return projects.changeAndDeliver(name, project -> {
            project.setLock(find(project, flowId).plan().id(), lock);
            log.record(
                    project,
                    ProjectEvent.Type.FLOW_LOCK,
                    "%s flow '%s'%s".formatted(action, flowId, message.isEmpty() ? "" : ": " + message));
            return project.lockOf(flowId);
        });
    }

    CurrentFlow find(Project project, String flowId) {
        return versions.current(project)
                .flatMap(version -> plans.of(project.id(), version.content())
                        .flow(flowId)
                        .map(plan -> new CurrentFlow(version, plan)))
                .orElseThrow(() -> new ApiException(
                        ErrorCode.FLOW_NOT_FOUND, "Project '%s' has no flow '%s'.".formatted(project.name(), flowId)));
    }

    /** An inline flow's condition is written on the one node that embeds it. */
    private static @Nullable String condition(Graph graph) {
        if (!graph.flow().inline()) {
            return null;
        }
        return graph.project().nodes().stream()
                .filter(node -> graph.flow().id().equals(node.flow()))
                .findAny()
                .map(NodePlan::condition)
                .orElse(null);
    }

    private static FlowView view(Project project, FlowPlan flow) {
        return new FlowView(
                flow.id(),
                flow.file(),
                project.lockOf(flow.id()),
                flow.successEmails(),
                flow.failureEmails(),
                flow.rules().params());
    }

    private static FlowGraph.Node view(Node node) {
        Node container = Objects.requireNonNull(node.container());
        return new FlowGraph.Node(
                node.path(),
                node.name(),
                container.isRoot() ? null : container.path(),
                node.plan().type(),
                node.plan().flow(),
                node.parents().stream().map(Node::name).toList(),
                node.plan().condition(),
                node.ownRules());
    }
}
