package dev.sluice.gateway.azkaban.run;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.gateway.azkaban.wire.Endpoint.EXECUTOR;
import static java.util.stream.Collectors.joining;

import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.rest.RunApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import java.util.List;
import org.springframework.stereotype.Component;

/** {@code executeFlow}: one REST call, unless the request names nodes. */
@Component
class ExecuteCall implements Calls {
    private final RunApi runs;
    private final ProjectApi projects;

    ExecuteCall(RunApi runs, ProjectApi projects) {
        this.runs = runs;
        this.projects = projects;
    }

    @Override
    public List<Call> calls() {
        return List.of(Call.change(EXECUTOR.ajax("executeFlow"), this::execute)
                .needing(new Need(EXECUTE, denial -> missing(denial.request().text("project")))));
    }

    private Json execute(Request request) {
        String project = request.text("project");
        String flow = request.text("flow");
        Json reply = Json.of("project", project).put("flow", flow);
        try {
            var requested =
                    RequestedRun.in(request, project, flow, () -> projects.graph(ProjectApi.possible(project), flow));
            RunApi.Submitted run = runs.submit(requested.run());
            return requested.warnIn(reply.put("execid", run.id())
                    .put("message", aboutOverlaps(run) + "Execution queued successfully with exec id " + run.id()));
        } catch (ApiException refusal) {
            return switch (refusal.code()) {
                case PROJECT_NOT_FOUND -> Json.of("project", project).put("error", missing(project));
                case FORBIDDEN -> Json.of("project", project).put("error", refusal.detail());
                case FLOW_NOT_FOUND -> reply.put("error", "Flow '" + flow + "' cannot be found in project " + project);
                case ALREADY_RUNNING ->
                    reply.put("execid", -1)
                            .put(
                                    "error",
                                    "Error submitting flow %s. Flow %s is already running. Skipping execution."
                                            .formatted(flow, flow));
                case FLOW_LOCKED ->
                    reply.put("execid", -1).put("message", "Flow " + flow + " for project " + project + " is locked.");
                default -> reply.put("error", refusal.detail());
            };
        }
    }

    /** Azkaban says this too to one who lacks EXECUTE. */
    private static String missing(String project) {
        return "Project '" + project + "' doesn't exist.";
    }

    private static String aboutOverlaps(RunApi.Submitted run) {
        List<Long> others = run.overlaps();
        if (others.isEmpty()) {
            return "";
        }
        String all = others.stream().map(String::valueOf).collect(joining(","));
        String consequence = switch (run.options().overlap()) {
            case ALLOW, SKIP -> all + ". Will execute concurrently.";
            case QUEUE -> all + ". Will execute afterwards.";
            case PIPELINE_JOB, PIPELINE_CHILDREN, PIPELINE_FLOW ->
                others.get(others.size() - 1) + ". Pipelining level "
                        + OptionNames.pipelineLevel(run.options().overlap()) + ".";
        };
        return "Flow " + run.flow() + " is already running with exec id " + consequence + " \n";
    }
}
