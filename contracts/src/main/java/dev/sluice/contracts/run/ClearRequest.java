package dev.sluice.contracts.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which jobs of a run are to run again, with their retries afresh.
 *
 * @param jobs paths; an embedded flow or a {@code forEach} stands for all that is in it, and none for the whole run
 * @param upstream whether all that they depend on is taken too
 * @param downstream whether all that depends on them is taken too
 * @param onlyFailed whether to leave out what has not failed, been killed or been cancelled
 * @param dryRun whether only to say what would be touched
 */
public record ClearRequest(
        @Nullable List<String> jobs, boolean upstream, boolean downstream, boolean onlyFailed, boolean dryRun) {}
