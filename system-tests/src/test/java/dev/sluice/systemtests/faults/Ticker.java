package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.faults.Patience.insist;
import static dev.sluice.systemtests.faults.Patience.outlast;

import dev.sluice.contracts.schedule.ScheduleRequest;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.systemtests.fixture.Api;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A schedule that is due every second. Its runs have its label. */
record Ticker(Api api, long id, String label, Instant firstDue) {
    /** The due times from the first to the last, both included. */
    record Span(String label, Instant first, Instant last) {}

    static Ticker start(Api api, Workload workload, boolean spread) {
        var first = new Job("first", List.of(), Rule.DEFAULT, Map.of(), 1, 0, 0, 1);
        var second = new Job("second", List.of("first"), Rule.DEFAULT, Map.of(), 1, 0, 0, 1);
        var flow = new Flow("tick", spread, List.of(first, second));
        String project = workload.upload(List.of(flow));
        var timing = new Timing("* * * * * ?", null, null, null, "UTC", null, null, null, null, null, null, null);
        api.put(new ScheduleRequest(null, timing, Workload.request(project, flow, project)), "/schedules");
        JsonNode schedule =
                api.get(JsonNode.class, "/schedules?project={project}", project).at("/items/0");
        Instant saved = Instant.parse(schedule.get("timedAt").asString());
        return new Ticker(
                api,
                schedule.get("id").asLong(),
                project,
                saved.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1));
    }

    /** Pauses it, once it has dealt with every due time up to now. */
    Span stop() {
        Instant last = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        outlast("the run due at " + last)
                .until(() -> api.get(ScheduleView.class, "/schedules/{id}", id)
                        .next()
                        .due()
                        .isAfter(last));
        insist(() -> api.post(Object.class, Map.of(), "/schedules/{id}/pause", id));
        return new Span(label, firstDue, last);
    }
}
