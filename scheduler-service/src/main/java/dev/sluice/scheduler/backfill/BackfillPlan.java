package dev.sluice.scheduler.backfill;

import dev.sluice.contracts.backfill.BackfillRequest;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.timetable.Occurrences;
import dev.sluice.flow.timetable.RunDates;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request that has been checked against its flow and schedule.
 *
 * @param run the schedule's run options, with the request's laid over them
 * @param summary who gets the summary, besides the flow's own recipients
 */
record BackfillPlan(
        long projectId,
        long scheduleId,
        String schedule,
        BackfillRequest request,
        DateRange range,
        RunRequest run,
        int maxActiveRuns,
        Notifications summary) {

    /** In the order in which they are taken, beginning after the one with this due time. */
    Stream<RunDates> datesAfter(Occurrences all, @Nullable Instant reached) {
        if (request.reverse()) {
            return (reached == null ? all : all.dueBy(reached.minusNanos(1))).newestFirst();
        }
        return (reached == null ? all : all.dueAfter(reached)).oldestFirst();
    }

    /** Worked out for each version, so that a job which an upload adds does not slip into a partial backfill. */
    RunRequest runOf(Graph graph) {
        return RunOverlay.disabling(run, FlowPart.leftOut(graph, request.only(), request.downstream()));
    }

    BackfillPlan confined() {
        return new BackfillPlan(
                projectId, scheduleId, schedule, request, range, run.asConfined(), maxActiveRuns, summary);
    }

    boolean sharesDatesWith(BackfillPlan other) {
        return scheduleId == other.scheduleId && range.overlaps(other.range);
    }
}
