package dev.sluice.platform.access;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.audit.AuditedCall;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.beans.factory.ObjectProvider;

/** Holds the user whose request this thread is serving against the grants. A refusal goes into the audit trail. */
public final class AccessCheck {

    private final ObjectProvider<GrantSource> source;

    AccessCheck(ObjectProvider<GrantSource> source) {
        this.source = source;
    }

    /** The projects in which the caller holds any of these. */
    public Reach reach(Permission... anyOf) {
        Identity user = Caller.identity();
        List<Permission> wanted = List.of(anyOf);
        if (wanted.stream().anyMatch(user::hasGlobally)) {
            return Reach.ALL;
        }
        return new Reach(source.getObject().concerning(user).stream()
                .filter(allowing(user, wanted))
                .map(ProjectGrants::id)
                .toList());
    }

    /** For what a route needs beyond what it declares, such as a permission in a second project. */
    public void require(Permission permission, String project) {
        if (!Caller.identity().hasGlobally(permission)) {
            require(List.of(permission), On.PROJECT, project);
        }
    }

    /** For a route that names the run in a parameter. */
    public void requireOnRun(Permission permission, long run) {
        require(List.of(permission), On.RUN, Long.toString(run));
    }

    /** @param why a sentence that opens the refusal */
    public void require(Permission permission, String project, String why) {
        try {
            require(permission, project);
        } catch (ApiException lack) {
            throw lack.code() == ErrorCode.FORBIDDEN ? refusal(why + " " + lack.detail(), Map.of()) : lack;
        }
    }

    /** Says in the audit trail why the call is refused, and gives the reply. */
    public static ApiException refusal(String why, Map<String, ?> properties) {
        AuditedCall.current().ifPresent(call -> call.refuse(why));
        return new ApiException(ErrorCode.FORBIDDEN, why, properties);
    }

    void require(List<Permission> anyOf, On on, String key) {
        Identity user = Caller.identity();
        ProjectGrants project = locate(on, key, allowing(user, anyOf)).orElse(null);
        if (project == null) {
            // Anyone else must not go on: by the time that the handler looks, it may be there.
            if (on != On.LIST && anyOf.stream().noneMatch(user::hasGlobally)) {
                throw notFound(on, key);
            }
            return;
        }
        if (on != On.NEW_PROJECT) {
            AuditedCall.current().ifPresent(call -> call.concerns(project.id(), project.name()));
        }
        if (!allowing(user, anyOf).test(project)) {
            throw refusal(anyOf.get(0), on, key, project);
        }
    }

    void requireGlobally(List<Permission> anyOf) {
        if (anyOf.stream().noneMatch(Caller.identity()::hasGlobally)) {
            throw lack(anyOf.get(0), "for the whole server", "Ask an admin for a role that gives it.", Map.of());
        }
    }

    void requireAnywhere(List<Permission> anyOf) {
        List<Long> projects = reach(anyOf.toArray(Permission[]::new)).ids();
        if (projects != null && projects.isEmpty()) {
            throw lack(anyOf.get(0), "in any project", "Ask the admin of a project for a grant.", Map.of());
        }
    }

    private Optional<ProjectGrants> locate(On on, String key, Predicate<ProjectGrants> allowing) {
        if (on == On.NEW_PROJECT) {
            return Optional.of(new ProjectGrants(0, key, List.of()));
        }
        On kind = on == On.LIST ? On.PROJECT : on;
        GrantSource grants = source.getObject();
        return grants.recall(kind, key).filter(allowing).or(() -> grants.find(kind, key));
    }

    private static Predicate<ProjectGrants> allowing(Identity user, List<Permission> anyOf) {
        return project -> anyOf.stream().anyMatch(permission -> Rights.holds(user, permission, project));
    }

    private static ApiException refusal(Permission needed, On on, String key, ProjectGrants project) {
        if (on == On.NEW_PROJECT) {
            return lack(needed, "for '%s'".formatted(key), "Ask an admin for a role that gives it.", Map.of());
        }
        String fix = "Ask an admin of that project for it.";
        // A stranger must not learn the names of projects by counting through runs.
        boolean knowsName = on == On.PROJECT
                || on == On.LIST
                || !Rights.of(Caller.identity(), project).isEmpty();
        return knowsName
                ? lack(needed, "in project '%s'".formatted(project.name()), fix, Map.of("project", project.name()))
                : lack(needed, "in the project of %s %s".formatted(noun(on), key), fix, Map.of());
    }

    private static ApiException lack(Permission needed, String where, String fix, Map<String, String> known) {
        Identity user = Caller.identity();
        var properties = new HashMap<String, Object>(known);
        properties.put("needs", needed.name());
        String why = user.scope() == null
                ? "User '%s' does not have %s %s. %s".formatted(user.name(), needed, where, fix)
                : "This API token does not have %s %s. Both its scope and user '%s' need it."
                        .formatted(needed, where, user.name());
        return refusal(why, properties);
    }

    private static ApiException notFound(On on, String key) {
        return on == On.PROJECT
                ? new ApiException(ErrorCode.PROJECT_NOT_FOUND, "There is no project named '%s'.".formatted(key))
                : new ApiException(ErrorCode.valueOf(on + "_NOT_FOUND"), "There is no %s %s.".formatted(noun(on), key));
    }

    private static String noun(On on) {
        return on.name().toLowerCase(Locale.ROOT);
    }
}
