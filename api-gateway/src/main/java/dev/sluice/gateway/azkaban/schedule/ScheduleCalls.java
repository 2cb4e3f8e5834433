package dev.sluice.gateway.azkaban.schedule;

import static dev.sluice.gateway.azkaban.wire.Endpoint.SCHEDULE;
import static dev.sluice.gateway.azkaban.wire.Request.invalid;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.schedule.ScheduleRequest;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.gateway.azkaban.rest.Pages;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.rest.ScheduleApi;
import dev.sluice.gateway.azkaban.run.RequestedRun;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.azkaban.wire.Selector;
import dev.sluice.platform.problem.ApiException;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Makes, replaces and removes a flow's schedule. */
@Component
class ScheduleCalls implements Calls {
    private static final Need TO_SCHEDULE = new Need(
            Permission.SCHEDULE,
            denial -> "Permission denied. Cannot execute " + denial.request().text("flow"));
    private static final Need TO_REMOVE = new Need(
            Permission.SCHEDULE,
            denial -> "Permission denied. Cannot remove schedule with id "
                    + denial.request().number("scheduleId"));

    private final ScheduleApi schedules;
    private final ManagedSchedules managed;
    private final ProjectApi projects;

    ScheduleCalls(ScheduleApi schedules, ManagedSchedules managed, ProjectApi projects) {
        this.schedules = schedules;
        this.managed = managed;
        this.projects = projects;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                change(SCHEDULE.ajax("scheduleCronFlow"), this::byCron).needing(TO_SCHEDULE),
                change(SCHEDULE.action("scheduleCronFlow"), this::byCron).needing(TO_SCHEDULE),
                change(SCHEDULE.ajax("scheduleFlow"), this::byDateAndTime).needing(TO_SCHEDULE),
                change(SCHEDULE.action("scheduleFlow"), this::byDateAndTime).needing(TO_SCHEDULE),
                change(SCHEDULE.action("removeSched"), this::remove).needing(TO_REMOVE));
    }

    /** These calls have errors of both shapes, and a client may look for only one. */
    private static Call change(Selector selector, Function<Request, Json> answer) {
        return Call.change(selector, request -> {
            try {
                return answer.apply(request);
            } catch (ApiException refusal) {
                return Json.statusError(refusal.detail()).put("error", refusal.detail());
            }
        });
    }

    private Json byCron(Request request) {
        ProjectView project = named(request.text("projectName"));
        FlowGraph graph = graph(project, request.text("flow"));
        String flow = "Flow " + graph.flow().id() + " in project " + project.name();
        if (graph.flow().lock().locked()) {
            throw invalid(flow + " is locked.");
        }
        if (schedules
                .find(project.id(), graph.flow().id(), FileSchedule.TRIGGER)
                .isPresent()) {
            throw invalid(flow + " is already associated with flow trigger, so it would run twice."
                    + " Remove the trigger from its file first.");
        }
        Timing timing = Timings.ofCron(request);
        try {
            return save(request, project, graph, timing);
        } catch (ApiException refusal) {
            boolean isCronsFault = refusal.code() == ErrorCode.INVALID_TIMING
                    && refusal.detail().contains("cron");
            throw isCronsFault
                    ? invalid("This expression <%s> can not be parsed to quartz cron. %s"
                            .formatted(timing.cron(), refusal.detail()))
                    : refusal;
        }
    }

    private Json byDateAndTime(Request request) {
        String name = request.text("projectName");
        ProjectView project = request.has("projectId") ? withId(request.number("projectId"), name) : named(name);
        FlowGraph graph = graph(project, request.text("flow"));
        return save(request, project, graph, Timings.ofDateAndTime(request, schedules::serverZone));
    }

    private Json save(Request request, ProjectView project, FlowGraph graph, Timing timing) {
        String flow = graph.flow().id();
        var requested = RequestedRun.in(request, project.name(), flow, () -> graph);
        ScheduleView saved = schedules.save(new ScheduleRequest(FileSchedule.AZKABAN, timing, requested.run()));
        String pause = saved.paused() ? " It is paused, and can be resumed through the REST API." : "";
        return requested.warnIn(Json.success()
                .put("scheduleId", saved.id())
                .put("message", project.name() + "." + flow + " scheduled." + pause));
    }

    private Json remove(Request request) {
        long id = request.number("scheduleId");
        ScheduleView schedule = managed.get(id, "Schedule with ID " + id + " does not exist");
        schedules.delete(id);
        return Json.success().put("message", "flow " + schedule.flow() + " removed from Schedules.");
    }

    private ProjectView named(String name) {
        return reworded(ErrorCode.PROJECT_NOT_FOUND, missing(name), () -> projects.find(name));
    }

    /** The id decides. The name nearly always agrees, which saves reading every project. */
    private ProjectView withId(long id, String name) {
        try {
            ProjectView project = projects.find(name);
            if (project.id() == id) {
                return project;
            }
        } catch (ApiException refusal) {
            if (refusal.code() != ErrorCode.PROJECT_NOT_FOUND) {
                throw refusal;
            }
        }
        return Pages.all(page -> projects.list(null, page)).stream()
                .filter(project -> project.id() == id)
                .findFirst()
                .orElseThrow(() -> new ApiException(ErrorCode.PROJECT_NOT_FOUND, missing(name)));
    }

    private static String missing(String project) {
        return "Project " + project + " does not exist";
    }

    private FlowGraph graph(ProjectView project, String flow) {
        return reworded(
                ErrorCode.FLOW_NOT_FOUND,
                "Flow " + flow + " cannot be found in project " + project.name(),
                () -> projects.graph(project.name(), flow));
    }
}
