package dev.sluice.scheduler.dependency;

import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.wait.FlowDependencies;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.lease.LeaderOnly;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@Tag(name = "Waits")
class DependencyController {
    private final Dependencies dependencies;
    private final Catalog catalog;
    private final AccessCheck access;

    DependencyController(Dependencies dependencies, Catalog catalog, AccessCheck access) {
        this.dependencies = dependencies;
        this.catalog = catalog;
        this.access = access;
    }

    @GetMapping("/api/v1/dependencies")
    @Needs(READ)
    @Operation(summary = "The flows that a flow waits for or is started by, and those that depend on it in turn")
    FlowDependencies getDependencies(@RequestParam String project, @RequestParam String flow) {
        Project found = catalog.project(project);
        String known = catalog.currentVersion(found).graph(flow).flow().id();
        return dependencies.of(found, known, access.reach(READ));
    }
}
