package dev.sluice.contracts.login;

import dev.sluice.contracts.access.Permission;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code POST /api/v1/tokens} gives a {@link NewApiToken}.
 *
 * @param projects null for all
 * @param expiresAt null for 90 days from now
 * @param user null for the caller. Only an admin may name another.
 */
public record ApiTokenRequest(
        String name,
        Set<Permission> permissions,
        @Nullable List<String> projects,
        @Nullable Instant expiresAt,
        @Nullable String user) {}
