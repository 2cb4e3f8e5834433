package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.CREATEPROJECTS;
import static dev.sluice.contracts.access.Permission.WRITE;
import static dev.sluice.gateway.azkaban.wire.Endpoint.INDEX;
import static dev.sluice.gateway.azkaban.wire.Endpoint.MANAGER;
import static dev.sluice.gateway.azkaban.wire.Request.invalid;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectDescription;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.gateway.azkaban.rest.Pages;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Notice;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import java.util.List;
import org.springframework.stereotype.Component;

/** Creating, describing and deleting a project, and its log. */
@Component
class ProjectCalls implements Calls {
    private static final Need TO_CREATE = new Need(
            CREATEPROJECTS, denial -> "User " + denial.user() + " doesn't have permission to create projects.");
    private static final Need TO_DELETE =
            new Need(ADMIN, denial -> "Cannot delete. User '" + denial.user() + "' is not an ADMIN.");

    private final ProjectApi projects;
    private final NamedProjects named;

    ProjectCalls(ProjectApi projects, NamedProjects named) {
        this.projects = projects;
        this.named = named;
    }

    @Override
    public List<Call> calls() {
        return List.of(
                Call.change(MANAGER.action("create"), request -> create(request).compact())
                        .needing(TO_CREATE),
                Call.change(MANAGER.flag("delete"), this::delete).needing(TO_DELETE),
                Call.read(MANAGER.ajax("getProjectId"), this::id),
                named.change("changeDescription", WRITE, this::changeDescription),
                named.read("fetchProjectLogs", this::log),
                Call.read(MANAGER.otherAjax(), request -> named.reply(request, ProjectCalls::unknown)));
    }

    private Json create(Request request) {
        try {
            var wanted = newProject(request);
            reworded(ErrorCode.PROJECT_EXISTS, "Project already exists.", () -> projects.create(wanted));
            return Json.success()
                    .put("path", "manager?project=" + wanted.name())
                    .put("action", "redirect");
        } catch (ApiException refusal) {
            return Json.statusError(refusal.detail());
        }
    }

    private static NewProject newProject(Request request) {
        String name = request.optional("name").orElse("");
        String description = request.optional("description").orElse("");
        if (name.isBlank()) {
            throw invalid("Project name cannot be empty.");
        }
        if (description.isBlank()) {
            throw invalid("Description cannot be empty.");
        }
        if (!ProjectApi.NAME.matcher(name).matches()) {
            throw invalid(
                    "Project names must start with a letter, followed by any number of letters, digits, '-' or '_'.");
        }
        return new NewProject(name, description);
    }

    private Reply delete(Request request) {
        try {
            projects.delete(named.namedBy(request).name());
            return Notice.SUCCESS.redirect(
                    INDEX.path(), "Project '" + request.text("project") + "' was successfully deleted.");
        } catch (ApiException refusal) {
            return Notice.FAILURE.redirect(INDEX.path(), refusal.detail());
        }
    }

    /** Any permission in the project will do, as scripts that only schedule begin with this. */
    private Json id(Request request) {
        return Json.of("project", request.text("project"))
                .orError(reply -> reply.put(
                        "projectId",
                        reworded(
                                        ErrorCode.FORBIDDEN,
                                        "Permission denied. Need READ access.",
                                        () -> named.namedBy(request))
                                .id()));
    }

    private void changeDescription(Request request, ProjectView project, Json reply) {
        projects.describe(project.name(), new ProjectDescription(request.text("description")));
    }

    private void log(Request request, ProjectView project, Json reply) {
        List<ProjectEvent> events = Pages.range(
                request.count("skip", 0), request.count("size", 1000), page -> projects.log(project.name(), page));
        reply.put("columns", List.of("user", "time", "type", "message"))
                .put("logData", events.stream().map(ProjectCalls::row).toList());
    }

    private static List<Object> row(ProjectEvent event) {
        String type = switch (event.type()) {
            case CREATED, DELETED, DESCRIPTION, UPLOADED, PROXY_USER, SCHEDULE ->
                event.type().name();
            case RESTORED -> "UPLOADED";
            case PURGED -> "PURGE";
            case USER_GRANT -> "USER_PERMISSION";
            case GROUP_GRANT -> "GROUP_PERMISSION";
            case JOB_OVERRIDE, FLOW_LOCK, SECRET -> "PROPERTY_OVERRIDE";
        };
        return List.of(event.user(), Json.time(event.at()), type, event.message());
    }

    private static void unknown(Request request, ProjectView project, Json reply) {
        throw invalid("Cannot execute command " + request.text("ajax"));
    }
}
