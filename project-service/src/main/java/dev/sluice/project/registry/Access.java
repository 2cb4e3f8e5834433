package dev.sluice.project.registry;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.Grant.Kind;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.ProjectGrants;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.project.delivery.Delivery;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Keeps a project's grants and proxy users. The scheduler has a change before it is answered. */
@Component
class Access {
    private final Projects projects;
    private final ProjectLog log;
    private final StoredGrants stored;
    private final Delivery delivery;

    Access(Projects projects, ProjectLog log, StoredGrants stored, Delivery delivery) {
        this.projects = projects;
        this.log = log;
        this.stored = stored;
        this.delivery = delivery;
    }

    ProjectView grant(String name, Grant grant) {
        if (grant.permissions().isEmpty()) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "A grant needs a permission. To take all away, delete the grant.");
        }
        if (grant.permissions().contains(Permission.CREATEPROJECTS)) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "CREATEPROJECTS concerns no one project. Give it through a role.");
        }
        Set<Permission> permissions = grant.permissions().contains(Permission.ADMIN)
                ? EnumSet.of(Permission.ADMIN)
                : EnumSet.copyOf(grant.permissions());
        return edit(name, project -> {
            project.grant(grant.kind(), account(grant.name()), permissions);
            log.record(
                    project,
                    eventType(grant.kind()),
                    "Granted %s to %s".formatted(permissions, title(grant.kind(), grant.name())));
        });
    }

    ProjectView revoke(String name, Kind kind, String holder) {
        return edit(name, project -> {
            if (!project.revoke(kind, holder)) {
                throw new ApiException(
                        ErrorCode.NOT_FOUND,
                        "Project '%s' has no grant to %s.".formatted(project.name(), title(kind, holder)));
            }
            log.record(project, eventType(kind), "Revoked the grant to " + title(kind, holder));
        });
    }

    /** For a user or group that is deleted, so that a later one of that name starts with nothing. */
    void revokeEverywhere(Kind kind, String holder) {
        for (ProjectGrants granting : stored.to(kind, holder)) {
            projects.change(granting.id(), project -> {
                project.revoke(kind, holder);
                project.revise();
                log.recordHousekeeping(
                        project.id(), eventType(kind), "Revoked the grant to the deleted " + title(kind, holder));
                return project;
            });
            delivery.attempt(granting.id());
        }
    }

    /** Jobs can then run as that OS user, so being the project's ADMIN is not enough. */
    ProjectView addProxyUser(String name, String user) {
        Identity caller = Caller.identity();
        if (!caller.mayActAs(user)) {
            throw AccessCheck.refusal(
                    "User '%s' may not add '%s' as a proxy user. Ask an admin of the server to add it."
                            .formatted(caller.name(), user),
                    Map.of());
        }
        return edit(name, project -> {
            if (project.addProxyUser(account(user))) {
                log.record(project, ProjectEvent.Type.PROXY_USER, "Added proxy user '%s'".formatted(user));
            }
        });
    }

    ProjectView removeProxyUser(String name, String user) {
        return edit(name, project -> {
            if (project.removeProxyUser(user)) {
                log.record(project, ProjectEvent.Type.PROXY_USER, "Removed proxy user '%s'".formatted(user));
            }
        });
    }

    private ProjectView edit(String name, Consumer<Project> edit) {
        return projects.changeAndDeliver(name, project -> {
            edit.accept(project);
            project.revise();
            return project.viewFor(Caller.identity());
        });
    }

    private static String account(String name) {
        if (name.isBlank()) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'name' is blank. Give the name of a user or group.");
        }
        return TextLimit.ACCOUNT.check(name.strip());
    }

    private static ProjectEvent.Type eventType(Kind kind) {
        return kind == Kind.USER ? ProjectEvent.Type.USER_GRANT : ProjectEvent.Type.GROUP_GRANT;
    }

    private static String title(Kind kind, String holder) {
        return "%s '%s'".formatted(kind.name().toLowerCase(Locale.ROOT), holder);
    }
}
