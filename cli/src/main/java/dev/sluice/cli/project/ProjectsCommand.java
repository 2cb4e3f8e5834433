package dev.sluice.cli.project;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Cells;
import dev.sluice.cli.terminal.Consent;
import dev.sluice.cli.terminal.Table;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.project.VersionView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "projects",
        description = "List projects and their versions, and act on them.",
        footer = {"sluice projects", "sluice projects versions sales"})
public final class ProjectsCommand extends RemoteCommand implements Runnable {

    @Override
    public void run() {
        list(null);
    }

    @Command(description = "List the projects that you may see.", footer = "sluice projects list --search sales")
    void list(
            @Option(
                            names = "--search",
                            paramLabel = "TEXT",
                            description = "Only those with this in their name or description.")
                    @Nullable
                    String text) {
        reportAll(
                server().pages(Route.to("/projects").with("text", text), ProjectView.class),
                "There are no such projects. 'sluice deploy' makes one.",
                new Table("NAME", "VERSION", "CHANGED", "BY", "DESCRIPTION"),
                (table, it) -> table.row(it.name(), it.version(), it.changedAt(), it.changedBy(), it.description()));
    }

    @Command(description = "Show a project, and what you may do in it.", footer = "sluice projects show sales")
    void show(@Parameters(paramLabel = "PROJECT") String name) {
        ProjectView project = server().get(Route.to("/projects/{}", name), ProjectView.class);
        report(
                project,
                new Table()
                        .fact("Name", project.name())
                        .fact("Description", project.description())
                        .fact("Version", project.version())
                        .fact("Made", Cells.of(project.createdAt()) + " by " + project.createdBy())
                        .fact("Changed", Cells.of(project.changedAt()) + " by " + project.changedBy())
                        .fact("Proxy users", project.proxyUsers())
                        .fact("You may", project.permissions()));
    }

    @Command(
            description = "Make an empty project.",
            footer = "sluice projects create sales --description 'Nightly loads'")
    void create(
            @Parameters(paramLabel = "PROJECT") String name,
            @Option(names = "--description", paramLabel = "TEXT", description = "What it is for.") @Nullable
                    String description) {
        ProjectView project =
                server().post(Route.to("/projects"), new NewProject(name, description), ProjectView.class);
        report(project, "Made project %s.", project.name());
    }

    @Command(description = "Delete a project.", footer = "sluice projects delete sales --yes")
    void delete(@Parameters(paramLabel = "PROJECT") String name, @Mixin Consent consent) {
        consent.ask(terminal(), "Delete project %s on %s?".formatted(name, server().url()));
        delete(Route.to("/projects/{}", name), "project", name);
    }

    @Command(description = "List a project's versions, newest first.", footer = "sluice projects versions sales")
    void versions(@Parameters(paramLabel = "PROJECT") String name) {
        reportAll(
                server().pages(Route.to("/projects/{}/versions", name), VersionView.class),
                "The project has no version. 'sluice deploy' uploads one.",
                new Table("VERSION", "UPLOADED", "BY", "SIZE", "RESTORES", "FILE"),
                (table, it) -> table.row(
                        it.number(),
                        it.uploadedAt(),
                        it.uploadedBy(),
                        Text.size(it.size()),
                        it.restoredFrom(),
                        it.fileName()));
    }

    @Command(description = "Go back to an earlier version, as a new one.", footer = "sluice projects restore sales 3")
    void restore(@Parameters(paramLabel = "PROJECT") String name, @Parameters(paramLabel = "VERSION") int version) {
        VersionReport restored = server().post(
                        Route.to("/projects/{}/versions/{}/restore", name, version), Map.of(), VersionReport.class);
        restored.warnings().forEach(warning -> terminal().note("%s", warning.message()));
        report(
                restored,
                "Version %s of %s is a copy of version %s.",
                restored.version().number(),
                name,
                version);
    }

    @Command(description = "Save a version as a zip.", footer = "sluice projects download sales sales.zip")
    void download(
            @Parameters(paramLabel = "PROJECT") String name,
            @Parameters(paramLabel = "FILE", description = "It must not exist.") Path file,
            @Option(
                            names = "--number",
                            paramLabel = "VERSION",
                            defaultValue = "current",
                            description = "Default: the current version.")
                    String version)
            throws IOException {
        long size = server().download(
                        new Request("GET", Route.to("/projects/{}/versions/{}/archive", name, version)), file);
        report(Map.of("file", file), "Saved %s (%s).", file, Text.size(size));
    }
}
