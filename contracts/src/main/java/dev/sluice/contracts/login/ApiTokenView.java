package dev.sluice.contracts.login;

import dev.sluice.contracts.access.Permission;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param projects null for all
 * @param lastUsedAt to the minute
 */
public record ApiTokenView(
        long id,
        String name,
        String user,
        List<Permission> permissions,
        @Nullable List<String> projects,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant lastUsedAt) {}
