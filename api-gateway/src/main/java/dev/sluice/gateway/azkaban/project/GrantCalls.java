package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.gateway.azkaban.wire.Endpoint.MANAGER;
import static dev.sluice.gateway.azkaban.wire.Request.invalid;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.Grant.Kind;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.problem.ApiException;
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
                named.change("addPermission", ADMIN, this::add),
                named.change("changePermission", ADMIN, this::change),
                Call.read(MANAGER.ajax("checkForWritePermission"), this::checkWrite),
                named.read("getProxyUsers", (request, project, reply) -> reply.put("proxyUsers", project.proxyUsers())),
                named.change("addProxyUser", ADMIN, this::addProxyUser),
                named.change("removeProxyUser", ADMIN, this::removeProxyUser));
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

    /** For someone with no permission at all the answer is no, and not an error. */
    private Json checkWrite(Request request) {
        Json reply = Json.of("project", request.text("project"));
        try {
            ProjectView project = named.namedBy(request);
            return reply.put("projectId", project.id())
                    .put("hasWritePermission", project.permissions().contains(Permission.WRITE));
        } catch (ApiException refusal) {
            return refusal.code() == ErrorCode.FORBIDDEN
                    ? reply.put("hasWritePermission", false)
                    : reply.put("error", refusal.detail());
        }
    }

    private void addProxyUser(Request request, ProjectView project, Json reply) {
        String name = request.text("name");
        String refusal = "User " + Caller.name() + " has no permission to add " + name + " as proxy user.";
        // Unlike the REST API, Azkaban makes no exception for the server's admins.
        if (!name.equals(Caller.name()) && !Caller.identity().proxyUsers().contains(name)) {
            throw invalid(refusal);
        }
        reworded(ErrorCode.FORBIDDEN, refusal, () -> projects.addProxyUser(project.name(), name));
    }

    private void removeProxyUser(Request request, ProjectView project, Json reply) {
        projects.removeProxyUser(project.name(), request.text("name"));
    }
}
