package dev.sluice.contracts.project;

import dev.sluice.contracts.access.Permission;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A project.
 *
 * <ul>
 *   <li>{@code GET ?user&limit&cursor} gives a page of them by name, at most 1000; with {@code user}, those in which
 *       that user personally holds READ or ADMIN
 *   <li>{@code GET /{project}}
 *   <li>{@code DELETE /{project}} gives 204. The name is free at once, and live runs go on.
 *   <li>{@code PUT|DELETE /{project}/proxy-users?name} adds or removes one, if need be, and gives the project
 * </ul>
 *
 * @param version the current one; null before the first upload
 * @param changedBy who last changed it in any way
 * @param grants users first, each kind by name. This and {@code proxyUsers} are empty for a caller without READ.
 * @param proxyUsers the OS users that its jobs may run as, by name
 * @param permissions all that the caller may do in it; with ADMIN, the others are listed too
 */
public record ProjectView(
        long id,
        String name,
        String description,
        @Nullable Integer version,
        String createdBy,
        Instant createdAt,
        String changedBy,
        Instant changedAt,
        List<Grant> grants,
        List<String> proxyUsers,
        List<Permission> permissions) {}
