package dev.sluice.platform.access;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.project.Grant;
import java.util.List;
import java.util.stream.Stream;

/** The rule: a role or a grant has to give a permission, and the token's scope has to leave it. */
public final class Rights {

    private Rights() {}

    public static boolean holds(Identity user, Permission permission, ProjectGrants project) {
        Scope scope = user.scope();
        if (scope != null && !scope.allows(permission, project.name())) {
            return false;
        }
        // A project's ADMIN may do all that concerns that project, and making others does not.
        return permission.isIn(user.permissions())
                || (permission != Permission.CREATEPROJECTS
                        && project.grants().stream()
                                .anyMatch(grant -> isTo(user, grant) && permission.isIn(grant.permissions())));
    }

    /** All that the user may do in the project, with ADMIN spelled out. */
    public static List<Permission> of(Identity user, ProjectGrants project) {
        return Stream.of(Permission.values())
                .filter(permission -> permission != Permission.CREATEPROJECTS && holds(user, permission, project))
                .toList();
    }

    private static boolean isTo(Identity user, Grant grant) {
        return grant.kind() == Grant.Kind.USER
                ? grant.name().equals(user.name())
                : user.groups().contains(grant.name());
    }
}
