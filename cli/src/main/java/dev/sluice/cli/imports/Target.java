package dev.sluice.cli.imports;

import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.contracts.imports.ImportSettings;
import dev.sluice.contracts.imports.ImportView;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.schedule.ScheduleView;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The Sluice that is moved to. Its imports and executors are as they were when the command began. */
final class Target {
    private record Caller(String name) {}

    private final Server server;
    private final List<ImportView> imports;
    private final List<ExecutorView> executors;
    private final String caller;
    private final ImportSettings settings;

    /** Only an admin gets this far. */
    Target(Server server) {
        this.server = server;
        this.imports = server.list(Route.to("/imports/projects"), ImportView.class);
        this.executors = server.list(Route.to("/executors"), ExecutorView.class).stream()
                .filter(ExecutorView::active)
                .toList();
        this.caller = server.get(Route.to("/me"), Caller.class).name();
        this.settings = server.get(Route.to("/imports/settings"), ImportSettings.class);
    }

    Server server() {
        return server;
    }

    String caller() {
        return caller;
    }

    ZoneId zone() {
        return settings.zone();
    }

    boolean runsUsersWork() {
        return settings.runsUsersWork();
    }

    List<ExecutorView> executors() {
        return executors;
    }

    List<ImportView> imports() {
        return imports;
    }

    Optional<ImportView> importOf(String project) {
        return imports.stream()
                .filter(it -> !it.deleted() && it.project().equalsIgnoreCase(project))
                .findFirst();
    }

    boolean wasDeleted(String project) {
        return importOf(project).isEmpty()
                && imports.stream().anyMatch(it -> it.project().equalsIgnoreCase(project))
                && project(project).isEmpty();
    }

    Optional<ProjectView> project(String name) {
        return server.find(Route.to("/projects/{}", name), ProjectView.class);
    }

    List<ScheduleView> schedules(String project) {
        return server.pages(Route.to("/schedules").with("project", project), ScheduleView.class);
    }

    void put(Route route, Object body) {
        server.send(new Request("PUT", route).json(body));
    }
}
