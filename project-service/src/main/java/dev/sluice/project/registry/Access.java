package dev.sluice.project.registry;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.Grant.Kind;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.platform.problem.ApiException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Keeps a project's grants and proxy users. */
@Component
class Access {
    private final Projects projects;
    private final ProjectLog log;

    Access(Projects projects, ProjectLog log) {
        this.projects = projects;
        this.log = log;
    }

    ProjectView grant(String name, Grant grant) {
        if (grant.permissions().isEmpty()) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "A grant needs a permission. To take all away, delete the grant.");
        }
        Set<Permission> permissions = grant.permissions().contains(Permission.ADMIN)
                ? EnumSet.of(Permission.ADMIN)
                : EnumSet.copyOf(grant.permissions());
        return projects.edit(name, project -> {
            project.grant(grant.kind(), account(grant.name()), permissions);
            log.record(
                    project,
                    eventType(grant.kind()),
                    "Granted %s to %s".formatted(permissions, title(grant.kind(), grant.name())));
        });
    }

    ProjectView revoke(String name, Kind kind, String holder) {
        return projects.edit(name, project -> {
            if (!project.revoke(kind, holder)) {
                throw new ApiException(
                        ErrorCode.NOT_FOUND,
                        "Project '%s' has no grant to %s.".formatted(project.name(), title(kind, holder)));
            }
            log.record(project, eventType(kind), "Revoked the grant to " + title(kind, holder));
        });
    }

    ProjectView addProxyUser(String name, String user) {
        return projects.edit(name, project -> {
            if (project.addProxyUser(account(user))) {
                log.record(project, ProjectEvent.Type.PROXY_USER, "Added proxy user '%s'".formatted(user));
            }
        });
    }

    ProjectView removeProxyUser(String name, String user) {
        return projects.edit(name, project -> {
            if (project.removeProxyUser(user)) {
                log.record(project, ProjectEvent.Type.PROXY_USER, "Removed proxy user '%s'".formatted(user));
            }
        });
    }

    private static String account(String name) {
        if (name.isBlank()) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'name' is blank. Give the name of a user or group.");
        }
        return TextLimit.ACCOUNT.check(name);
    }

    private static ProjectEvent.Type eventType(Kind kind) {
        return kind == Kind.USER ? ProjectEvent.Type.USER_GRANT : ProjectEvent.Type.GROUP_GRANT;
    }

    private static String title(Kind kind, String holder) {
        return "%s '%s'".formatted(kind.name().toLowerCase(Locale.ROOT), holder);
    }
}
