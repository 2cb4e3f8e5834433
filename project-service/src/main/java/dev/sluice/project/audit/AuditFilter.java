package dev.sluice.project.audit;

import dev.sluice.contracts.audit.AuditEntry.Outcome;
import io.swagger.v3.oas.annotations.Parameter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Which entries are wanted. What is left out, or empty, does not narrow them. */
record AuditFilter(
        @Nullable String user,
        @Nullable String project,
        @Nullable String action,
        @Nullable Outcome outcome,
        @Parameter(description = "Included") @Nullable Instant from,
        @Parameter(description = "Not included") @Nullable Instant to,

        @Parameter(description = "Part of the user, action, project or detail") @Nullable
        String text) {}
