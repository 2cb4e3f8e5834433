package dev.sluice.contracts.access;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user, as every permission check sees them.
 *
 * <ul>
 *   <li>{@code GET /api/v1/me} gives the caller's
 *   <li>the gateway's {@code POST /internal/v1/users/lookup} takes a list of names, and gives those who exist and are
 *       enabled
 * </ul>
 *
 * @param permissions from the roles of the user and of their groups. They hold in every project.
 * @param proxyUsers the OS users that they may add to a project: those given to them, and the one of their
 *     own name unless that name comes from an OpenID provider
 * @param scope null unless the call was made with an API token
 */
public record Identity(
        String name,
        Set<String> groups,
        Set<Permission> permissions,
        Set<String> proxyUsers,
        @Nullable Scope scope) {
    /** A user who is in no group and has these permissions through roles. */
    public static Identity of(String name, Permission... permissions) {
        return new Identity(name, Set.of(), Set.of(permissions), Set.of(), null);
    }

    public Identity inGroups(String... names) {
        return new Identity(name, Set.of(names), permissions, proxyUsers, scope);
    }

    public Identity limitedTo(Scope limit) {
        return new Identity(name, groups, permissions, proxyUsers, limit);
    }

    /** Whether they may have a project's jobs run as this OS user. */
    public boolean mayActAs(String osUser) {
        return proxyUsers.contains(osUser) || hasGlobally(Permission.ADMIN);
    }

    /** Whether a role gives the permission, and the scope leaves it, everywhere. */
    public boolean hasGlobally(Permission permission) {
        return permission.isIn(permissions) && (scope == null || scope.allows(permission, null));
    }
}
