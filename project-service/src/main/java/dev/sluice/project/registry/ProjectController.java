package dev.sluice.project.registry;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.CREATEPROJECTS;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectDescription;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.paging.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/projects")
@Tag(name = "Projects")
class ProjectController {
    private final Projects projects;
    private final ProjectLog log;
    private final AccessCheck access;

    ProjectController(Projects projects, ProjectLog log, AccessCheck access) {
        this.projects = projects;
        this.log = log;
        this.access = access;
    }

    @PostMapping
    @Needs(value = CREATEPROJECTS, on = On.NEW_PROJECT)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Create an empty project",
            description =
                    "The caller becomes its ADMIN, and a proxy user if they may act as the OS user of their name.")
    ProjectView createProject(@RequestBody NewProject request) {
        return projects.create(request.name(), Objects.requireNonNullElse(request.description(), ""));
    }

    @GetMapping
    @Needs(
            value = {READ, WRITE, EXECUTE, SCHEDULE},
            on = On.LIST)
    @Operation(summary = "List the projects in which the caller holds a permission, by name")
    Page<ProjectView> listProjects(
            @Parameter(description = "Only those in which this user personally holds READ or ADMIN")
                    @RequestParam(required = false)
                    @Nullable
                    String user,
            @Parameter(description = "Part of the name or the description, in any letter case")
                    @RequestParam(defaultValue = "")
                    String text,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(defaultValue = "") String cursor) {
        return projects.list(access.reach(READ, WRITE, EXECUTE, SCHEDULE), user, text, cursor, new Paging(limit));
    }

    @GetMapping("/{project}")
    @Needs({READ, WRITE, EXECUTE, SCHEDULE})
    @Operation(summary = "Get a project by its name, in any letter case")
    ProjectView getProject(@PathVariable String project) {
        return projects.view(project);
    }

    @PutMapping("/{project}/description")
    @Needs(WRITE)
    @Operation(summary = "Change a project's description")
    ProjectView describeProject(@PathVariable String project, @RequestBody ProjectDescription request) {
        return projects.describe(project, request.description());
    }

    @DeleteMapping("/{project}")
    @Needs(ADMIN)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a project", description = "Its name is free at once. Live runs go on.")
    void deleteProject(@PathVariable String project) {
        projects.delete(project);
    }

    @GetMapping("/{project}/log")
    @Needs(READ)
    @Operation(summary = "List who did what in a project, newest first")
    Page<ProjectEvent> getProjectLog(
            @PathVariable String project,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(required = false) @Nullable Long cursor,
            @RequestParam(defaultValue = "0") int skip) {
        long before = Objects.requireNonNullElse(cursor, Long.MAX_VALUE);
        return log.page(projects.named(project), before, skip, new Paging(limit));
    }
}
