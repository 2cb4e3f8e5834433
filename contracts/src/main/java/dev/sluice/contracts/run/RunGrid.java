package dev.sluice.contracts.run;

import dev.sluice.flow.engine.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One flow's runs by its jobs.
 *
 * @param jobs each flow before its members, and those in the order of their dependencies. A {@code forEach} is one.
 * @param runs the latest logical date first
 * @param next the {@code cursor} that gives the earlier runs; null if there are none
 */
public record RunGrid(
        List<GridJob> jobs, List<GridRun> runs, @Nullable String next) {
    /** @param container the path of the embedded flow that it is directly in */
    public record GridJob(
            String path, String name, @Nullable String container) {}

    /**
     * @param statuses of each job's latest attempt, in the order of the jobs; null where the run's version lacks the job
     * @param millis how long that attempt took; null until it has ended
     */
    public record GridRun(RunView run, List<@Nullable Status> statuses, List<@Nullable Long> millis) {}
}
