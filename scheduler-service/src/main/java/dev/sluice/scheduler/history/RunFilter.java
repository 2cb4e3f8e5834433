package dev.sluice.scheduler.history;

import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which runs a list holds. What is left out does not narrow it.
 *
 * @param text part of the flow's name or of the label, in any letter case
 * @param from submitted then or later
 * @param to submitted before then
 * @param dateFrom the first logical date
 * @param dateTo the last logical date
 */
record RunFilter(
        @Nullable String project,
        @Nullable String flow,
        @Nullable List<Status> status,
        @Nullable Boolean unfinished,
        @Nullable Long schedule,
        @Nullable Long backfill,
        @Nullable String text,
        @Nullable String submittedBy,
        @Nullable List<RunKind> origin,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable Instant dateFrom,
        @Nullable Instant dateTo) {
    static RunFilter of(@Nullable String project, @Nullable String flow) {
        return new RunFilter(project, flow, null, null, null, null, null, null, null, null, null, null, null);
    }
}
