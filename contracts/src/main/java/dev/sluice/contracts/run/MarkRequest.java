package dev.sluice.contracts.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs of a run are to count as ended, without running.
 *
 * @param jobs as in a {@link ClearRequest}; none, for all that has not succeeded
 */
public record MarkRequest(
        @Nullable List<String> jobs, Mark status, boolean upstream, boolean downstream, boolean dryRun) {
    public enum Mark {
        SUCCEEDED,
        FAILED
    }
}
