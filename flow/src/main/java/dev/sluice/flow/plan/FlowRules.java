package dev.sluice.flow.plan;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a flow's file says about its runs, in the keys that Azkaban does not have.
 *
 * @param label with references to parameters and {@code run.*}
 * @param deadline after the due time, by which the run is to have ended; missing it raises an alert
 * @param timeout after the run began, at which it is killed
 * @param alerts recipients: {@code mailto:} addresses and the names of channels
 * @param spread whether each job may go to any executor, so that they share no working directory
 */
public record FlowRules(
        List<FileSchedule> schedules,
        @Nullable Overlap overlap,
        @Nullable Integer maxActiveRuns,
        @Nullable String label,
        @Nullable Duration deadline,
        @Nullable Duration timeout,
        Map<AlertKind, List<String>> alerts,
        boolean spread,
        List<Param> params,
        List<StartAfter> startAfter) {

    public static final FlowRules NONE =
            new FlowRules(List.of(), null, null, null, null, null, Map.of(), false, List.of(), List.of());

    public FlowRules {
        params = Objects.requireNonNullElse(params, List.of());
        startAfter = Objects.requireNonNullElse(startAfter, List.of());
    }
}
