package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.gateway.azkaban.wire.Endpoint.MANAGER;
import static dev.sluice.gateway.azkaban.wire.Wording.reworded;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Request;
import org.springframework.stereotype.Component;

/** What the calls with a {@code project} parameter share: the look-up, and the fields that every reply begins with. */
@Component
class NamedProjects {
    interface Answer {
        void fill(Request request, ProjectView project, Json reply);
    }

    private final ProjectApi projects;

    NamedProjects(ProjectApi projects) {
        this.projects = projects;
    }

    Call read(String ajax, Answer answer) {
        return Call.read(MANAGER.ajax(ajax), request -> reply(request, answer)).needing(Need.access(READ));
    }

    Call change(String ajax, Permission needed, Answer answer) {
        return Call.change(MANAGER.ajax(ajax), request -> reply(request, answer))
                .needing(Need.access(needed));
    }

    Json reply(Request request, Answer answer) {
        return Json.of("project", request.text("project")).orError(reply -> {
            ProjectView project = namedBy(request);
            answer.fill(request, project, reply.put("projectId", project.id()));
        });
    }

    ProjectView namedBy(Request request) {
        String name = request.text("project");
        return reworded(ErrorCode.PROJECT_NOT_FOUND, "Project " + name + " doesn't exist.", () -> projects.find(name));
    }
}
