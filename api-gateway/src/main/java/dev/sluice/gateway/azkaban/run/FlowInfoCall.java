package dev.sluice.gateway.azkaban.run;

import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.gateway.azkaban.wire.Endpoint.EXECUTOR;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.rest.RunApi;
import dev.sluice.gateway.azkaban.rest.ScheduleApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** {@code flowInfo}: a flow's recipients and next due time or, given an {@code execid}, the options of that run. */
@Component
class FlowInfoCall implements Calls {
    private final RunApi runs;
    private final ProjectApi projects;
    private final ScheduleApi schedules;

    FlowInfoCall(RunApi runs, ProjectApi projects, ScheduleApi schedules) {
        this.runs = runs;
        this.projects = projects;
        this.schedules = schedules;
    }

    @Override
    public List<Call> calls() {
        return List.of(Call.read(
                        EXECUTOR.ajax("flowInfo"),
                        request -> request.has("execid") ? Execid.reply(request, this::ofRun) : ofFlow(request))
                .needing(Need.permissions(READ)));
    }

    private Json ofFlow(Request request) {
        String project = request.text("project");
        String id = request.text("flow");
        try {
            FlowView flow = projects.graph(ProjectApi.possible(project), id).flow();
            return Json.of("successEmails", flow.successEmails())
                    .put("failureEmails", flow.failureEmails())
                    .putIfAny("scheduled", nextDue(project, id));
        } catch (ApiException refusal) {
            return Json.error(
                    switch (refusal.code()) {
                        case PROJECT_NOT_FOUND -> "Project '" + project + "' not found.";
                        case FLOW_NOT_FOUND -> "Error loading flow. Flow " + id + " doesn't exist in " + project;
                        default -> refusal.detail();
                    });
        }
    }

    /** By any of the flow's schedules. */
    private @Nullable Long nextDue(String project, String flow) {
        return schedules.all(Map.of("project", project, "flow", flow, "status", ScheduleView.Status.ACTIVE)).stream()
                .flatMap(schedule -> Stream.ofNullable(schedule.next()))
                .map(next -> Json.time(next.due()))
                .min(Long::compare)
                .orElse(null);
    }

    private Json ofRun(long id, Request request) {
        RunView run = runs.get(id);
        List<NodeView> nodes = runs.nodes(id);
        RunOptions options = run.options();
        Integer level = OptionNames.pipelineLevel(options.overlap());
        List<Long> earlier = run.overlaps();

        var properties = new LinkedHashMap<>(options.nodeProperties());
        properties.put(OptionNames.ROOT, options.parameters());
        var statuses = new Json();
        nodes.stream().filter(node -> node.container() == null).forEach(n -> statuses.put(n.name(), n.status()));

        return notifications(run)
                .put("failureAction", OptionNames.of(options.failureAction()))
                .put("concurrentOptions", OptionNames.of(options.overlap()))
                .put("pipelineLevel", level)
                .put("pipelineExecution", level == null || earlier.isEmpty() ? null : earlier.get(earlier.size() - 1))
                .put("queueLevel", 0)
                .put("flowParam", options.parameters())
                .put("runtimeProperties", properties)
                .put("nodeStatus", statuses)
                .put("disabled", DisabledNodes.describe(options.disabled(), nodes));
    }

    /** Where the request gave no list, Azkaban shows the flow's own. */
    private Json notifications(RunView run) {
        Notifications given = run.options().notifications();
        Optional<FlowView> flow = currentFlowOf(run);
        var reply = new Json();
        recipients(reply, "successEmails", given.successEmails(), flow.map(FlowView::successEmails));
        recipients(reply, "failureEmails", given.failureEmails(), flow.map(FlowView::failureEmails));
        return reply.put("notifyFailureFirst", given.onFirstFailure()).put("notifyFailureLast", given.onLastFailure());
    }

    private static void recipients(Json reply, String list, List<String> given, Optional<List<String>> own) {
        reply.put(list, given.isEmpty() ? own.orElse(given) : given).put(list + "Override", !given.isEmpty());
    }

    private Optional<FlowView> currentFlowOf(RunView run) {
        try {
            return projects.flows(run.project()).stream()
                    .filter(flow -> flow.id().equals(run.flow()))
                    .findFirst();
        } catch (ApiException refusal) {
            if (refusal.code() == ErrorCode.PROJECT_NOT_FOUND) {
                return Optional.empty();
            }
            throw refusal;
        }
    }
}
