package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.api.ErrorCode.FLOW_NOT_FOUND;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;
import static java.util.Comparator.comparing;

import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.FlowGraph.Node;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Nesting;
import dev.sluice.gateway.azkaban.wire.Request;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** A project's flows, their graphs and their locks. */
@Component
class FlowCalls implements Calls {
    private final ProjectApi projects;
    private final NamedProjects named;

    FlowCalls(ProjectApi projects, NamedProjects named) {
        this.projects = projects;
        this.named = named;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                named.read("fetchprojectflows", this::flows),
                named.read("fetchflowgraph", this::graph),
                named.read("fetchflowdetails", this::details),
                named.read("fetchflowjobs", this::jobs),
                named.read("isFlowLocked", this::isLocked),
                named.change("setFlowLock", ADMIN, this::setLock));
    }

    /** Makes a REST call about one flow. */
    static <T> T inFlow(ProjectView project, String flow, Supplier<T> call) {
        return reworded(FLOW_NOT_FOUND, "Flow " + flow + " not found in project " + project.name(), call);
    }

    private void flows(Request request, ProjectView project, Json reply) {
        reply.put(
                "flows",
                projects.flows(project.name()).stream()
                        .map(flow -> Json.of("flowId", flow.id()))
                        .toList());
    }

    private void graph(Request request, ProjectView project, Json reply) {
        String flow = request.text("flow");
        List<Node> nodes = inFlow(project, flow, () -> projects.graph(project.name(), flow)).nodes().stream()
                .sorted(comparing(Node::name))
                .toList();
        reply.put("flow", flow).put("nodes", Nesting.nest(nodes, Node::path, Node::container, FlowCalls::describe));
    }

    private static Json describe(Node node) {
        return Json.of("id", node.name())
                .put("type", node.type())
                .putIfAny("in", node.dependsOn().stream().sorted().toList())
                .putIfAny("condition", node.condition())
                .putIfAny("flowId", node.flow())
                .putIfAny("flow", node.flow());
    }

    private void details(Request request, ProjectView project, Json reply) {
        String flow = request.text("flow");
        FlowGraph graph =
                reworded(FLOW_NOT_FOUND, "Flow " + flow + " not found.", () -> projects.graph(project.name(), flow));
        reply.put(
                        "jobTypes",
                        topLevel(graph).stream().map(Node::type).distinct().toList())
                .putIfAny("condition", graph.condition());
    }

    private void jobs(Request request, ProjectView project, Json reply) {
        String flow = request.text("flow");
        FlowGraph graph = inFlow(project, flow, () -> projects.graph(project.name(), flow));
        reply.put("flowId", flow)
                .put("isLocked", graph.flow().lock().locked())
                .put("nodes", Levels.of(topLevel(graph)));
    }

    private static List<Node> topLevel(FlowGraph graph) {
        return graph.nodes().stream().filter(node -> node.container() == null).toList();
    }

    private void isLocked(Request request, ProjectView project, Json reply) {
        String flow = request.text("flowName");
        FlowLock lock = inFlow(project, flow, () -> projects.lock(project.name(), flow));
        reply.put("flowId", flow).put("isLocked", lock.locked());
    }

    private void setLock(Request request, ProjectView project, Json reply) {
        String flow = request.text("flowName");
        var wanted = new FlowLock(
                request.isTrue("isLocked"),
                request.optional("flowLockErrorMessage").orElse(null));
        FlowLock lock = inFlow(project, flow, () -> projects.setLock(project.name(), flow, wanted));
        reply.put("flowId", flow).put("isLocked", lock.locked()).put("flowLockErrorMessage", lock.message());
    }
}
