package dev.sluice.gateway.azkaban.project;

import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.gateway.azkaban.wire.Endpoint.INDEX;
import static dev.sluice.gateway.azkaban.wire.Endpoint.MANAGER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.project.ProjectView;
import dev.sluice.gateway.azkaban.rest.Pages;
import dev.sluice.gateway.azkaban.rest.ProjectApi;
import dev.sluice.gateway.azkaban.wire.Call;
import dev.sluice.gateway.azkaban.wire.Calls;
import dev.sluice.gateway.azkaban.wire.Html;
import dev.sluice.gateway.azkaban.wire.Need;
import dev.sluice.gateway.azkaban.wire.Notice;
import dev.sluice.gateway.azkaban.wire.Reply;
import dev.sluice.gateway.azkaban.wire.Request;
import dev.sluice.platform.problem.ApiException;
import java.net.URLEncoder;
import java.util.List;
import org.springframework.stereotype.Component;

/** The pages that clients are redirected to, or print links to. */
@Component
class ProjectPages implements Calls {
    private final ProjectApi projects;
    private final NamedProjects named;

    ProjectPages(ProjectApi projects, NamedProjects named) {
        this.projects = projects;
        this.named = named;
    }

    static String address(ProjectView project) {
        return MANAGER.path() + "?project=" + URLEncoder.encode(project.name(), UTF_8);
    }

    @Override
    public List<Call> calls() {
        return List.of(
                Call.read(INDEX.page(), this::index),
                Call.read(MANAGER.page(), this::project).needing(Need.access(READ)));
    }

    private Reply index(Request request) {
        var page = new Html("Projects");
        Reply reply = Notice.shownOn(page, request);
        try {
            Pages.all(part -> projects.list(null, part)).forEach(each -> page.link(address(each), each.name()));
        } catch (ApiException refusal) {
            page.paragraph(refusal.detail());
        }
        page.link("/?logout", "Log out");
        return reply;
    }

    private Reply project(Request request) {
        var page = new Html("Project " + request.optional("project").orElse(""));
        Reply reply = Notice.shownOn(page, request);
        try {
            ProjectView project = named.namedBy(request);
            page.paragraph(project.description())
                    .paragraph(project.version() == null ? "Nothing is uploaded yet." : "Version " + project.version());
            projects.flows(project.name()).forEach(flow -> page.paragraph("Flow " + flow.id()));
        } catch (ApiException refusal) {
            page.paragraph(refusal.detail());
        }
        page.link(INDEX.path(), "All projects");
        return reply;
    }
}
