package dev.sluice.gateway.azkaban.run;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.gateway.azkaban.wire.Endpoint.EXECUTOR;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.rest.RunApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Nesting;
import dev.sluice.gateway.azkaban.wire.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** How far runs have got. A run is read before its nodes, so one that shows as ended has only ended nodes. */
@Component
class ProgressCalls implements Calls {
    private final RunApi runs;
    private final ProjectApi projects;

    ProgressCalls(RunApi runs, ProjectApi projects) {
        this.runs = runs;
        this.projects = projects;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                Execid.read("fetchexecflow", this::whole),
                Execid.read("fetchexecflowupdate", this::update),
                Call.read(EXECUTOR.ajax("getRunning"), this::unfinished).needing(Need.permissions(EXECUTE)));
    }

    private Json whole(long id, Request request) {
        RunView run = runs.get(id);
        return Progress.of(run)
                .put("execid", id)
                .put("project", run.project())
                .put("projectId", run.projectId())
                .put("submitUser", run.submittedBy())
                .put("submitTime", Json.time(run.submittedAt()))
                .put("id", run.flow())
                .put("nestedId", run.flow())
                .put("flow", run.flow())
                .put("flowId", run.flow())
                .put("type", null)
                .put("attempt", 0)
                .put(
                        "nodes",
                        Nesting.nest(runs.nodes(id), NodeView::path, NodeView::container, ProgressCalls::describe));
    }

    private static Json describe(NodeView node) {
        return Progress.of(node)
                .put("nestedId", node.path())
                .put("type", node.type())
                .putIfAny("in", node.dependsOn())
                .putIfAny("condition", node.condition())
                .putIfAny("flow", node.flow())
                .putIfAny("flowId", node.flow());
    }

    private Json update(long id, Request request) {
        long since = request.number("lastUpdateTime");
        RunView run = runs.get(id);
        List<NodeView> nodes = runs.nodes(id);

        // Backwards, so that the members of a flow are seen before it.
        var changed = new ArrayList<NodeView>();
        Set<@Nullable String> holdingChanges = new HashSet<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            NodeView node = nodes.get(i);
            if (Json.time(node.updatedAt()) > since || holdingChanges.contains(node.path())) {
                changed.add(node);
                holdingChanges.add(node.container());
            }
        }
        Collections.reverse(changed);

        Json reply = Progress.of(run);
        if (!changed.isEmpty() || Json.time(run.updatedAt()) > since) {
            reply.put("id", run.flow()).put("attempt", 0);
        }
        if (!changed.isEmpty()) {
            List<Json> nested = Nesting.nest(
                    changed,
                    NodeView::path,
                    NodeView::container,
                    node -> Progress.of(node)
                            .putIfAny("flow", holdingChanges.contains(node.path()) ? node.flow() : null));
            reply.put("flow", run.flow()).put("nodes", nested);
        }
        return reply;
    }

    private Json unfinished(Request request) {
        String project = request.text("project");
        String flow = request.text("flow");
        return reworded(ErrorCode.PROJECT_NOT_FOUND, "Project '" + project + "' not found.", () -> {
            List<Long> ids = runs.unfinished(project, flow);
            if (ids.isEmpty()) {
                // A misspelt project must not look idle.
                projects.find(project);
            }
            return new Json().putIfAny("execIds", ids);
        });
    }
}
