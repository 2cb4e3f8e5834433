package dev.sluice.cli.project;

import dev.sluice.cli.remote.Refusal;
import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.ProgressBar;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.project.VersionView;
import dev.sluice.flow.project.Archive;
import dev.sluice.flow.project.ArchiveException;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "deploy",
        description = "Upload a folder or zip as a project's new version. A project that does not exist is made.",
        footer = {
            "A folder is sent without .git and what its .sluiceignore names. A zip is sent as it is.",
            "sluice deploy",
            "sluice deploy build/etl.zip --project sales --server production"
        })
public final class DeployCommand extends RemoteCommand implements Callable<Integer> {

    /** @param version null if the project was not accepted */
    private record Result(String project, @Nullable VersionView version, List<Problem> problems) {}

    @Parameters(
            paramLabel = "PATH",
            arity = "0..1",
            description = "The project's folder or zip (default: this folder).")
    private String path = ".";

    @Option(names = "--project", paramLabel = "NAME", description = "Default: the name of the folder or zip.")
    private @Nullable String named;

    @Override
    public Integer call() throws IOException {
        var local = LocalProject.at(path);
        String name = Objects.requireNonNullElse(named, local.name());
        Optional<ProjectView> existing = find(name);
        if (existing.filter(DeployCommand::isClosed).isPresent()) {
            throw new IOException(
                    "You do not have WRITE in project '%s'. Ask an admin of that project for it.".formatted(name));
        }
        boolean exists = existing.isPresent();
        Result result = Files.isDirectory(local.path())
                ? packAndUpload(local.path(), name, exists)
                : upload(local.path(), local.path().getFileName().toString(), name, exists);
        if (wantsJson()) {
            printJson(result);
        } else {
            show(result, exists);
        }
        return result.version() == null ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private Result packAndUpload(Path folder, String name, boolean exists) throws IOException {
        Path zip = Files.createTempFile("sluice-deploy-", ".zip");
        zip.toFile().deleteOnExit();
        try {
            pack(folder, zip);
            return upload(zip, name + ".zip", name, exists);
        } catch (ArchiveException e) {
            return new Result(name, null, List.of(e.problem()));
        } finally {
            Files.deleteIfExists(zip);
        }
    }

    private void pack(Path folder, Path zip) throws IOException {
        try (Archive archive = Archive.open(folder, Limits.DEFAULTS)) {
            long size = 0;
            boolean hasFlow = false;
            for (String file : archive.files()) {
                size += archive.size(file);
                hasFlow |= file.endsWith(".flow") || file.endsWith(".job");
            }
            if (!hasFlow) {
                throw new IOException(
                        "'%s' holds no .flow or .job file, so nothing was sent. Name a project's folder, or make one with 'sluice init'."
                                .formatted(path));
            }
            try (var bar = new ProgressBar(terminal(), "Packing", size)) {
                archive.packTo(zip, bar);
            }
        }
    }

    private Result upload(Path zip, String fileName, String name, boolean exists) throws IOException {
        if (!Files.isRegularFile(zip) || !Files.isReadable(zip)) {
            throw new IOException("'%s' is not a file that you may read.".formatted(path));
        }
        boolean made = !exists && create(name);
        Route versions = Route.to("/projects/{}/versions", name).with("fileName", fileName);
        try (var bar = new ProgressBar(terminal(), "Sending", Files.size(zip))) {
            VersionReport report = server().upload(versions, zip, bar, VersionReport.class);
            return new Result(name, report.version(), report.warnings());
        } catch (Refusal refusal) {
            // A first deploy that is refused leaves no empty project behind.
            if (made
                    && !refusal.mayPass()
                    && find(name).filter(it -> it.version() == null).isPresent()) {
                server().delete(Route.to("/projects/{}", name));
            }
            if (refusal.problems().isEmpty()) {
                throw refusal;
            }
            return new Result(name, null, refusal.problems());
        }
    }

    /** Known before a large upload, rather than in the middle of it. */
    private static boolean isClosed(ProjectView project) {
        return !project.permissions().contains(Permission.WRITE)
                && !project.permissions().contains(Permission.ADMIN);
    }

    private Optional<ProjectView> find(String name) {
        return server().find(Route.to("/projects/{}", name), ProjectView.class);
    }

    /** @return false if somebody else has just made it */
    private boolean create(String name) {
        try {
            server().post(Route.to("/projects"), new NewProject(name, null), ProjectView.class);
            return true;
        } catch (Refusal refusal) {
            if (refusal.is(ErrorCode.PROJECT_EXISTS)) {
                return false;
            }
            throw refusal.adding("There is no project '%s' yet; --project names another.".formatted(name));
        }
    }

    private void show(Result result, boolean existed) {
        for (Problem problem : result.problems()) {
            terminal().say("%s", problem.message());
        }
        VersionView version = result.version();
        if (version == null) {
            long errors = result.problems().stream()
                    .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                    .count();
            terminal().say("Not deployed: %s.", Text.count(errors, "error"));
        } else {
            terminal()
                    .say(
                            "Deployed version %s of %s%s (%s) to %s.",
                            version.number(),
                            existed ? "" : "the new project ",
                            result.project(),
                            Text.size(version.size()),
                            server().url());
        }
    }
}
