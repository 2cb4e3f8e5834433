package dev.sluice.contracts.schedule;

import dev.sluice.contracts.access.InProject;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.timetable.Timing;
import org.jspecify.annotations.Nullable;

/**
 * {@code PUT /api/v1/schedules} makes a schedule (201) or replaces the one with this project, flow and name (200), and
 * gives a {@link ScheduleView}. Replacing keeps the id, the ledger and a pause; the caller becomes the owner. A locked
 * flow may be scheduled.
 *
 * <p>Errors, after which nothing is saved: INVALID_TIMING, NEVER_DUE, CALENDAR_NOT_FOUND, CONFLICT (a flow's file has a
 * schedule of that name), and those of {@code POST /api/v1/runs} for a request that cannot be run.
 *
 * @param name unique within the flow; by default {@link #DEFAULT_NAME}
 * @param run what is asked for at each due time, which also names the project and the flow; it has no {@code date}
 */
public record ScheduleRequest(@Nullable String name, Timing timing, RunRequest run) implements InProject {
    public static final String DEFAULT_NAME = "default";

    @Override
    public String project() {
        return run.project();
    }
}
