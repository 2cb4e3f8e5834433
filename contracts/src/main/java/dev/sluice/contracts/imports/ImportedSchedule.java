package dev.sluice.contracts.imports;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.timetable.Timing;

/**
 * {@code PUT /api/v1/imports/projects/{project}/schedules} makes or replaces the schedule that Azkaban's API manages for
 * a flow, and gives a {@code ScheduleView}. CONFLICT once the project has been cut over.
 *
 * @param owner the caller owns it instead if this user is unknown, or may not schedule the flow
 */
public record ImportedSchedule(String owner, Timing timing, RunRequest run) {}
