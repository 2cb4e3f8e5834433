package dev.sluice.contracts.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link ClearDatesRequest} did to one run, or would do.
 *
 * @param refusal why the run is left as it was, if it is
 */
public record ClearedDate(
        RunView run, List<String> cleared, @Nullable String refusal) {}
