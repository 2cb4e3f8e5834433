package dev.sluice.contracts.secret;

import java.time.Instant;
import java.util.List;

/**
 * What a job reads as <code>${secret.NAME}</code>, without its value.
 *
 * @param project the one that it belongs to, which alone can change it
 * @param sharedWith empty when seen from a project that it is shared with
 */
public record SecretView(
        String name,
        String description,
        String project,
        List<String> sharedWith,
        String updatedBy,
        Instant updatedAt) {}
