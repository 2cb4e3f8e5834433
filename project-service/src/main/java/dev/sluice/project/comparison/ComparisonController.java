package dev.sluice.project.comparison;

import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.project.Comparison;
import dev.sluice.contracts.project.Comparison.FileChange;
import dev.sluice.platform.access.Needs;
import dev.sluice.project.content.Contents;
import dev.sluice.project.registry.Project;
import dev.sluice.project.registry.Projects;
import dev.sluice.project.version.Version;
import dev.sluice.project.version.Versions;
import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ComparisonController {
    private final Projects projects;
    private final Versions versions;
    private final Contents contents;
    private final FileChanges files;

    ComparisonController(Projects projects, Versions versions, Contents contents, FileChanges files) {
        this.projects = projects;
        this.versions = versions;
        this.contents = contents;
        this.files = files;
    }

    @GetMapping("/api/v1/projects/{project}/comparison")
    @Needs(READ)
    @Operation(
            tags = "Project versions",
            summary = "Compare two versions",
            description = "Lists the flows, jobs and files that were added, removed or changed, with diffs of text.")
    Comparison compareVersions(
            @PathVariable String project,
            @RequestParam String from,
            @RequestParam(defaultValue = Versions.CURRENT) String to)
            throws IOException {
        Project found = projects.named(project);
        Version before = versions.find(found, from);
        Version after = versions.find(found, to);
        // One after the other, because both the lists of files and the plans can be large.
        List<FileChange> fileChanges = files.between(before.content(), after.content());
        var changes = new PlanChanges(contents.plan(before.content()), contents.plan(after.content()));
        return new Comparison(before.number(), after.number(), changes.flows(), changes.jobs(), fileChanges);
    }
}
