package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.WRITE;
import static dev.sluice.contracts.api.ErrorCode.JOB_NOT_FOUND;
import static dev.sluice.gateway.azkaban.project.FlowCalls.inFlow;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.project.JobView;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Request;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** A job's properties, as uploaded and as overridden. */
@Component
class JobCalls implements Calls {
    private final ProjectApi projects;
    private final NamedProjects named;

    JobCalls(ProjectApi projects, NamedProjects named) {
        this.projects = projects;
        this.named = named;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                named.read("fetchflownodedata", this::nodeData),
                named.read("fetchJobInfo", this::info),
                named.change("setJobOverrideProperty", WRITE, this::override));
    }

    private void nodeData(Request request, ProjectView project, Json reply) {
        String flow = request.text("flow");
        String node = request.text("node");
        JobView job = reworded(
                JOB_NOT_FOUND,
                "Job " + node + " doesn't exist.",
                () -> inFlow(project, flow, () -> projects.job(project.name(), flow, node)));
        reply.put("id", node).put("flow", flow).put("type", job.type()).put("props", job.properties());
    }

    private void info(Request request, ProjectView project, Json reply) {
        JobView job = onNamedJob(request, project, (flow, path) -> projects.job(project.name(), flow, path));
        reply.put("jobName", job.path())
                .put("jobType", job.type())
                .put("generalParams", job.properties())
                .put("overrideParams", requireNonNullElse(job.override(), job.properties()));
    }

    private void override(Request request, ProjectView project, Json reply) {
        var override = new JobOverride(request.group("jobOverride"));
        onNamedJob(request, project, (flow, path) -> projects.override(project.name(), flow, path, override));
    }

    private static JobView onNamedJob(Request request, ProjectView project, BiFunction<String, String, JobView> call) {
        String flow = request.text("flowName");
        String job = request.text("jobName");
        return reworded(
                JOB_NOT_FOUND,
                "Job " + job + " not found in flow " + flow,
                () -> inFlow(project, flow, () -> call.apply(flow, job)));
    }
}
