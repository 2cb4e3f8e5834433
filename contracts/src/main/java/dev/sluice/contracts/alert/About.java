package dev.sluice.contracts.alert;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an alert concerns.
 *
 * @param schedule the name of one that missed a due time
 */
public record About(
        String project,
        String flow,
        @Nullable String schedule,
        @Nullable Long backfill,
        @Nullable Run run,
        @Nullable Job job) {

    /** @param date its logical date, in ISO 8601 with the offset of its zone */
    public record Run(long id, String label, String date) {}

    /**
     * @param attempt counted from 0
     * @param alsoFailed the paths of the first few other jobs that have failed
     */
    public record Job(String path, int attempt, @Nullable String owner, List<String> alsoFailed) {}
}
