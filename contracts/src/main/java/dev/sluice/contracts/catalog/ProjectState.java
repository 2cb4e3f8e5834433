package dev.sluice.contracts.catalog;

import dev.sluice.contracts.project.Grant;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the scheduler needs to know of a project now: {@code PUT /internal/v1/projects/{id}}. The plan of its
 * current version goes first, to {@code PUT /internal/v1/projects/{id}/plans/{version}}.
 *
 * @param revision grows with every change, so that a late delivery cannot undo a newer one
 * @param current null before the first upload
 * @param locks the message of each locked flow, which may be empty
 * @param grants absent counts as none
 */
public record ProjectState(
        long id,
        long revision,
        String name,
        boolean deleted,
        @Nullable Version current,
        List<JobOverride> overrides,
        Map<String, String> locks,
        @Nullable List<Grant> grants,
        OsAccess osAccess,
        @Nullable Values values) {

    @Override
    public OsAccess osAccess() {
        return Objects.requireNonNullElse(osAccess, OsAccess.NONE);
    }

    /**
     * What its jobs can use, shared ones included. Secrets stay with the project service.
     *
     * @param connections the kind of each, by name
     */
    public record Values(Map<String, String> variables, Map<String, String> connections) {}

    /** @param digest the SHA-256 of the archive, in hex */
    public record Version(int number, String digest, String uploadedBy, Instant uploadedAt) {}

    /**
     * Keys that replace all of a node's own, in the current version.
     *
     * @param node the node's position in that version's plan
     */
    public record JobOverride(int node, Map<String, String> properties) {}
}
