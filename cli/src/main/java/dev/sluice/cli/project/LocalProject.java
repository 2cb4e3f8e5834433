package dev.sluice.cli.project;

import dev.sluice.cli.terminal.Misuse;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.LoadedProject;
import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.jobs.type.JobTypes;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of a command that works on a project on this machine, with no server. */
public final class LocalProject {
    @Parameters(index = "0", paramLabel = "PATH", description = "The project's folder or zip.")
    private String path;

    @Option(names = "--plugins", paramLabel = "DIR", description = "A folder of jars that add job types.")
    private @Nullable Path plugins;

    public static LocalProject at(String path) {
        var project = new LocalProject();
        project.path = path;
        return project;
    }

    /** That of its folder or zip. */
    public String name() {
        return Objects.toString(path().toAbsolutePath().normalize().getFileName(), "project")
                .replaceFirst("(?i)\\.zip$", "");
    }

    public Path path() {
        if (path.isEmpty() || !Files.exists(FileNames.toPath(path))) {
            throw new Misuse("There is no folder or zip at '%s'.".formatted(path));
        }
        Path found = FileNames.toPath(path);
        if (!Files.isDirectory(found) && path.matches(".*\\.(flow|job|project|properties)")) {
            throw new Misuse("'%s' is one file of a project. Name the folder that it is in.".formatted(path));
        }
        return found;
    }

    public JobTypes jobTypes() throws IOException {
        if (plugins != null && !Files.isDirectory(plugins)) {
            throw new Misuse("There is no folder at '%s'.".formatted(plugins));
        }
        return plugins == null ? JobTypes.builtIn() : JobTypes.withPlugins(plugins);
    }

    public LoadedProject load(JobTypes types) throws IOException {
        try {
            return new ProjectLoader(types.names(), Limits.DEFAULTS).load(path());
        } catch (AccessDeniedException e) {
            throw new IOException("You may not read '%s'.".formatted(e.getFile()), e);
        }
    }

    /** @param name null if the project is to have only one */
    public static FlowPlan chooseFlow(ProjectPlan plan, @Nullable String name, String verb) {
        List<String> flows = plan.flows().values().stream()
                .filter(flow -> !flow.inline())
                .map(FlowPlan::id)
                .toList();
        return plan.flow(name == null ? onlyOne(flows, verb) : name)
                .orElseThrow(() -> new Misuse(
                        "There is no flow '%s'. The project has: %s".formatted(name, String.join(", ", flows))));
    }

    static String onlyOne(List<String> flows, String verb) {
        if (flows.isEmpty()) {
            throw new IllegalStateException("The project has no flow. 'sluice deploy' uploads a version.");
        }
        if (flows.size() > 1) {
            throw new Misuse("Name the flow to " + verb + ". The project has: " + String.join(", ", flows));
        }
        return flows.get(0);
    }
}
