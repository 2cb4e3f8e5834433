package dev.sluice.contracts.capacity;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some unfinished jobs.
 *
 * @param count all of them, in any project
 * @param jobs the first hundred of those that the caller may read
 */
public record JobList(int count, List<ListedJob> jobs) {

    /**
     * @param job its path within the run
     * @param executor null while it waits
     */
    public record ListedJob(
            long run,
            String project,
            String flow,
            String job,
            @Nullable Long executor) {}
}
