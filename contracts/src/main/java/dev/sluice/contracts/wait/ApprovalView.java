package dev.sluice.contracts.wait;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A wait for a person's decision.
 *
 * @param job its path
 * @param approvers users, and groups as {@code group:NAME}; if there are none, anyone with EXECUTE may decide
 * @param mayDecide whether the caller may
 */
public record ApprovalView(
        long run,
        String project,
        String flow,
        String label,
        String job,
        String question,
        List<String> approvers,
        Instant since,
        @Nullable Instant timeoutAt,
        boolean mayDecide) {}
