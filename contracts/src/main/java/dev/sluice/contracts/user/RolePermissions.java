package dev.sluice.contracts.user;

import dev.sluice.contracts.access.Permission;
import java.util.Set;

/** {@code PUT /api/v1/roles/{name}} gives a {@link RoleView}. */
public record RolePermissions(Set<Permission> permissions) {}
