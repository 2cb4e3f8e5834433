package dev.sluice.gateway.azkaban.schedule;

import static dev.sluice.gateway.azkaban.wire.Endpoint.SCHEDULE;
import static dev.sluice.gateway.azkaban.wire.Request.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.plan.Deadline;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.rest.ScheduleApi;
import dev.sluice.gateway.azkaban.run.Slas;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import java.util.List;
import org.springframework.stereotype.Component;

/** A schedule's SLA rules, which are the deadlines of its runs. */
@Component
class SlaCalls implements Calls {
    private static final Need TO_SET = new Need(
            Permission.SCHEDULE,
            denial -> "User " + denial.user() + " does not have permission to set SLA for this flow.");

    private final ScheduleApi schedules;
    private final ManagedSchedules managed;
    private final ProjectApi projects;

    SlaCalls(ScheduleApi schedules, ManagedSchedules managed, ProjectApi projects) {
        this.schedules = schedules;
        this.managed = managed;
        this.projects = projects;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                Call.change(SCHEDULE.ajax("setSla"), this::set).needing(TO_SET),
                Call.read(SCHEDULE.ajax("slaInfo"), this::info).needing(Need.permissions(Permission.READ)));
    }

    private Json set(Request request) {
        ScheduleView schedule = namedBy(request);
        List<Deadline> deadlines = Slas.in(request, "settings");
        if (deadlines.isEmpty()) {
            throw invalid("SLA for schedule " + schedule.id() + " must have at least one action");
        }
        schedules.replaceRun(schedule.id(), schedule.run().withDeadlines(deadlines));
        return new Json();
    }

    private Json info(Request request) {
        ScheduleView schedule = namedBy(request);
        RunRequest run = schedule.run();
        FlowGraph graph = projects.graph(schedule.project(), schedule.flow());
        Json reply = Json.of(
                "allJobNames",
                graph.nodes().stream()
                        .filter(node -> node.container() == null)
                        .map(FlowGraph.Node::name)
                        .toList());
        List<Deadline> deadlines = requireNonNullElse(run.deadlines(), List.of());
        if (deadlines.isEmpty()) {
            List<String> given = requireNonNullElse(run.notifications(), Notifications.DEFAULT)
                    .failureEmails();
            return reply.putIfAny("slaEmails", given.isEmpty() ? graph.flow().failureEmails() : given);
        }
        List<String> addresses = Slas.addresses(deadlines);
        return reply.put("settings", Slas.describe(deadlines))
                .put("slaEmails", addresses)
                .put("slaAlerters", Json.of("email", Json.of("recipients", addresses)));
    }

    private ScheduleView namedBy(Request request) {
        long id = request.number("scheduleId");
        return managed.get(id, "Error loading schedule. Schedule " + id + " doesn't exist");
    }
}
