package dev.sluice.contracts.overview;

import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What needs attention in the projects that the caller may read.
 *
 * @param failing runs that go on after a job has failed, and the last ended run of each flow if it failed in the last 40
 *     days; the newest first
 * @param late unfinished runs that have missed a deadline; the oldest first, as in the next two
 * @param waiting runs that are held, or have a job that is
 * @param running unfinished runs that are neither queued nor paused
 * @param dueNext active schedules, the next due first
 * @param troubled schedules that are suspended or broken
 */
public record Overview(
        OverviewSection failing,
        OverviewSection late,
        OverviewSection waiting,
        OverviewSection running,
        List<ScheduleView> dueNext,
        List<ScheduleView> troubled) {
    /** @param total counts also those that the limit leaves out */
    public record OverviewSection(long total, List<OverviewItem> items) {}

    /**
     * @param job the one that failed or waits, if it is not the run as a whole
     * @param reason that job's, or else the run's
     */
    public record OverviewItem(
            RunView run, @Nullable String job, @Nullable String reason) {}
}
