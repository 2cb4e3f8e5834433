package dev.sluice.contracts.secret;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a job names in its key {@code connection}.
 *
 * @param settings the plain ones
 * @param secrets the names of the write-only ones
 * @param project the one that it belongs to, which alone can change it
 * @param sharedWith empty when seen from a project that it is shared with
 */
public record ConnectionView(
        String name,
        String kind,
        Map<String, String> settings,
        List<String> secrets,
        String description,
        String project,
        List<String> sharedWith,
        String updatedBy,
        Instant updatedAt) {}
