package dev.sluice.gateway.azkaban.project;

import static dev.sluice.gateway.azkaban.wire.Request.invalid;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.Grant.Kind;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.security.Caller;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Who may do what in a project, and as whom its jobs may run. */
@Component
class GrantCalls implements Calls {
    private final ProjectApi projects;
    private final NamedProjects named;
    private final Users users;

    GrantCalls(ProjectApi projects, NamedProjects named, Users users) {
        this.projects = projects;
        this.named = named;
        this.users = users;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                named.read("getPermissions", (request, project, reply) -> list(project, Kind.USER, reply)),
                named.read("getGroupPermissions", (request, project, reply) -> list(project, Kind.GROUP, reply)),
                named.change("addPermission", this::add),
                named.change("changePermission", this::change),
                named.read("checkForWritePermission", GrantCalls::checkWrite),
                named.read("getProxyUsers", (request, project, reply) -> reply.put("proxyUsers", project.proxyUsers())),
                named.change("addProxyUser", this::addProxyUser),
                named.change("removeProxyUser", this::removeProxyUser));
    }

    static Stream<Grant> grants(ProjectView project, Kind kind) {
        return project.grants().stream().filter(grant -> grant.kind() == kind);
    }

    private static void list(ProjectView project, Kind kind, Json reply) {
        reply.put(
                "permissions",
                grants(project, kind)
                        .map(grant -> Json.of("username", grant.name()).put("permission", grant.permissions()))
                        .toList());
    }

    private void add(Request request, ProjectView project, Json reply) {
        Grant grant = grantIn(request);
        String holder = grant.kind() == Kind.GROUP ? "Group" : "User";
        if (hasOneLike(grant, project)) {
            throw invalid(holder + " permission already exists.");
        }
        if (grant.name().isBlank() || (grant.kind() == Kind.USER && !users.exists(grant.name()))) {
            throw invalid(holder + " is invalid.");
        }
        projects.grant(project.name(), grant);
    }

    private void change(Request request, ProjectView project, Json reply) {
        Grant grant = grantIn(request);
        if (!hasOneLike(grant, project)) {
            throw invalid("Permissions for " + grant.name() + " cannot be found.");
        }
        if (grant.permissions().isEmpty()) {
            projects.revoke(project.name(), grant.kind(), grant.name());
        } else {
            projects.grant(project.name(), grant);
        }
    }

    private static Grant grantIn(Request request) {
        return new Grant(
                request.isTrue("group") ? Kind.GROUP : Kind.USER,
                request.text("name"),
                Stream.of(Permission.values())
                        .filter(each -> each != Permission.CREATEPROJECTS)
                        .filter(each ->
                                request.isTrue("permissions[" + each.name().toLowerCase(Locale.ROOT) + "]"))
                        .toList());
    }

    private static boolean hasOneLike(Grant grant, ProjectView project) {
        return grants(project, grant.kind()).anyMatch(held -> held.name().equals(grant.name()));
    }

    private static void checkWrite(Request request, ProjectView project, Json reply) {
        String user = Caller.name();
        boolean granted = grants(project, Kind.USER)
                .filter(grant -> grant.name().equals(user))
                .flatMap(grant -> grant.permissions().stream())
                .anyMatch(held -> held == Permission.WRITE || held == Permission.ADMIN);
        reply.put("hasWritePermission", granted || user.equals(Users.ADMIN));
    }

    private void addProxyUser(Request request, ProjectView project, Json reply) {
        String name = request.text("name");
        // Azkaban lets people name only the accounts that they may act as, and a user has just their own.
        if (!name.equals(Caller.name())) {
            throw invalid("User " + Caller.name() + " has no permission to add " + name + " as proxy user.");
        }
        projects.addProxyUser(project.name(), name);
    }

    private void removeProxyUser(Request request, ProjectView project, Json reply) {
        projects.removeProxyUser(project.name(), request.text("name"));
    }
}
