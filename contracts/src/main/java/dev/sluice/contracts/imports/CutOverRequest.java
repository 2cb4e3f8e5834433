package dev.sluice.contracts.imports;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * {@code POST /api/v1/imports/projects/{project}/cut-over} switches the project's schedules on, all or none, and gives a
 * list of {@link SwitchedSchedule}. The caller has made sure that Azkaban no longer runs the flows. No due time gets a run
 * that has passed by either side's clock. Errors: CONFLICT if it has been cut over, NO_JOB_USER.
 *
 * @param lastRuns by flow, when Azkaban last took a run of it
 * @param leavePaused schedules, by id
 */
public record CutOverRequest(Map<String, Instant> lastRuns, List<Long> leavePaused) {}
