package dev.sluice.contracts.log;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An attempt that has gone to an executor, and so has a log. */
public record LoggedAttempt(
        long run,
        String flow,
        String job,
        int attempt,
        long task,
        @Nullable Instant endedAt) {
    /** The cursor at which a list of these starts with this one. */
    public String cursor() {
        return cursor(run, task);
    }

    public static String cursor(long run, long task) {
        return run + "-" + task;
    }
}
