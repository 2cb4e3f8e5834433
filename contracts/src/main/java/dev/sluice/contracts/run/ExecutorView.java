package dev.sluice.contracts.run;

import dev.sluice.contracts.capacity.JobList;
import java.util.List;
import java.util.Map;

/**
 * An executor that the scheduler has heard from.
 *
 * @param id the number that {@code useExecutor} takes
 * @param active whether it is being heard from now
 * @param draining whether it gets jobs only of the runs that already live on it
 * @param shortOfDisk whether it takes no jobs until there is more room on its disk
 * @param runs how many unfinished runs have a job or files on it. A draining one may be stopped once this is 0.
 * @param clients by job type, the installed program that it has found
 */
public record ExecutorView(
        long id,
        String host,
        int port,
        int slots,
        int busy,
        boolean active,
        boolean draining,
        boolean shortOfDisk,
        int runs,
        List<String> queues,
        List<String> types,
        Map<String, String> clients,
        JobList running) {}
