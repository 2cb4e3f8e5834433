package dev.sluice.contracts.imports;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A project that is being moved from Azkaban, or has been. {@code GET /api/v1/imports/projects} gives a list of all,
 * oldest first.
 *
 * @param deleted whether the project has been deleted in Sluice
 * @param cutOverAt until this is set, the project's schedules begin paused and cannot be resumed
 */
public record ImportView(
        String project,
        boolean deleted,
        String source,
        @Nullable Integer jobThreads,
        @Nullable Instant cutOverAt) {}
