package dev.sluice.contracts.access;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The most that an API token may do. It gives nothing that the token's user lacks.
 *
 * @param projects names, in any letter case; null for all projects and for what belongs to no project
 */
public record Scope(Set<Permission> permissions, @Nullable List<String> projects) {
    /** @param project null for what belongs to no project */
    public boolean allows(Permission permission, @Nullable String project) {
        return permission.isIn(permissions)
                && (projects == null || projects.stream().anyMatch(name -> name.equalsIgnoreCase(project)));
    }
}
