package dev.sluice.gateway.azkaban.schedule;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.gateway.azkaban.wire.Endpoint.FLOW_TRIGGER;
import static dev.sluice.gateway.azkaban.wire.Request.invalid;

import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.gateway.azkaban.rest.ScheduleApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.springframework.stereotype.Component;

/** The schedule that a flow file's {@code trigger} block has become. */
@Component
class TriggerCalls implements Calls {
    private final ScheduleApi schedules;

    TriggerCalls(ScheduleApi schedules) {
        this.schedules = schedules;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                Call.read(FLOW_TRIGGER.ajax("fetchTrigger"), this::fetch),
                Call.change(FLOW_TRIGGER.ajax("pauseTrigger"), request -> change(request, schedules::pause))
                        .needing(Need.access(ADMIN)),
                Call.change(FLOW_TRIGGER.ajax("resumeTrigger"), request -> change(request, schedules::resume))
                        .needing(Need.access(ADMIN)),
                Call.read(FLOW_TRIGGER.otherAjax(), request -> new Json()));
    }

    private Json fetch(Request request) {
        return namedBy(request)
                .map(trigger -> Json.of(
                        "flowTrigger",
                        ScheduleTimes.summary(trigger, schedules)
                                .put("maxWaitMin", null)
                                .put("dependencies", "[]")
                                .put("isPaused", trigger.paused())))
                .orElseGet(Json::new);
    }

    private Json change(Request request, LongConsumer command) {
        command.accept(namedBy(request)
                .orElseThrow(() -> invalid("Flow %s of project %d has no scheduled trigger."
                        .formatted(request.text("flowId"), request.number("projectId"))))
                .id());
        return Json.success();
    }

    private Optional<ScheduleView> namedBy(Request request) {
        return schedules.find(request.number("projectId"), request.text("flowId"), FileSchedule.TRIGGER);
    }
}
