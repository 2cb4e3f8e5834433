package dev.sluice.cli;

import dev.sluice.cli.project.LocalProject;
import dev.sluice.cli.run.LocalCapacity;
import dev.sluice.cli.run.LocalRun;
import dev.sluice.cli.run.LocalValues;
import dev.sluice.cli.run.Screen;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.RunSettings;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.fault.FixableException;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.project.Archive;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.LoadedProject;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.TimingException;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.jobs.runner.RunnerSettings;
import dev.sluice.jobs.type.JobTypes;
import dev.sluice.jobs.workspace.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run a flow on this machine, with no server.",
        footer = {
            "The jobs work in a copy of the project, which is kept if the run does not succeed.",
            "sluice run . daily --param region=eu --date 2026-01-31"
        })
final class RunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final LocalProject project = new LocalProject();

    @Parameters(index = "1", arity = "0..1", paramLabel = "FLOW", description = "Needed if the project has several.")
    private @Nullable String flowName;

    @Option(names = "--param", paramLabel = "KEY=VALUE", description = "A parameter of the run. May be repeated.")
    private final Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--slots",
            paramLabel = "N",
            description = "How many jobs may run at once (default: ${DEFAULT-VALUE}).")
    private int slots = 64;

    @Option(
            names = "--pool",
            paramLabel = "NAME=SLOTS",
            description = "The size of a pool (default: what its widest job needs). May be repeated.")
    private final Map<String, Integer> pools = new LinkedHashMap<>();

    @Option(names = "--date", paramLabel = "DATE", description = "The run's logical date (default: now).")
    private @Nullable String date;

    @Option(
            names = "--secrets",
            paramLabel = "FILE",
            description = "A properties file of var.NAME, secret.NAME, connection.NAME.kind and connection.NAME.KEY.")
    private @Nullable Path secrets;

    @Option(names = "--pass", paramLabel = "WAIT", description = "A wait that is to count as met. May be repeated.")
    private final Set<String> passed = new LinkedHashSet<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (slots < 1) {
            throw new ParameterException(spec.commandLine(), "--slots must be 1 or more.");
        }
        JobTypes types = project.jobTypes();
        LoadedProject loaded = project.load(types);
        PrintWriter err = spec.commandLine().getErr();
        loaded.problems().forEach(problem -> err.println(problem.message()));
        ProjectPlan plan = loaded.plan();
        if (plan == null) {
            return ExitCode.SOFTWARE;
        }
        var graph = new Graph(plan, LocalProject.chooseFlow(plan, flowName, "run"));
        var screen = new Screen(spec.commandLine().getOut(), Ansi.AUTO.enabled());
        checkParameters(graph.flow());
        var run = new LocalRun(graph, settings(graph.flow()), capacity(graph), values(), passedIn(graph), screen);

        // Jobs have process groups of their own, which Ctrl-C does not reach.
        var finished = new CompletableFuture<Void>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            run.kill("interrupted");
            finished.join();
        }));
        try {
            return runInCopy(run, types) == Status.SUCCEEDED ? ExitCode.OK : ExitCode.SOFTWARE;
        } finally {
            finished.complete(null);
        }
    }

    private Status runInCopy(LocalRun run, JobTypes types) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("sluice-run-");
        Path files = folder.resolve("project");
        boolean keep = false;
        try (var archive = Archive.open(project.path(), Limits.DEFAULTS);
                var runner = new AttemptRunner(
                        RunnerSettings.withDefaults(folder.resolve("attempts"), folder.resolve("config")), types)) {
            archive.extractTo(files);
            Status status = run.execute(runner, files);
            keep = status != Status.SUCCEEDED;
            return status;
        } finally {
            if (keep) {
                spec.commandLine().getOut().println("Its files are kept in " + files);
            } else {
                Folders.delete(folder);
            }
        }
    }

    private LocalValues values() {
        try {
            return secrets == null ? LocalValues.NONE : LocalValues.read(secrets);
        } catch (IOException e) {
            throw new ParameterException(spec.commandLine(), "--secrets: the file cannot be read (%s).".formatted(e));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    spec.commandLine(), "--secrets: in %s, %s.".formatted(secrets, e.getMessage()));
        }
    }

    private LocalCapacity capacity(Graph graph) {
        try {
            var capacity = new LocalCapacity(graph, slots, pools);
            capacity.assumptions().forEach(spec.commandLine().getErr()::println);
            return capacity;
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), "--pool: " + e.getMessage() + ".");
        }
    }

    private void checkParameters(FlowPlan flow) {
        try {
            dev.sluice.flow.parameter.Parameters.check(flow.rules().params(), parameters);
        } catch (FixableException e) {
            throw new ParameterException(spec.commandLine(), "--param: " + e.getMessage());
        }
    }

    private Set<String> passedIn(Graph graph) {
        for (String path : passed) {
            if (graph.find(path)
                    .filter(node -> node.plan().type().equals(Node.WAIT))
                    .isEmpty()) {
                throw new ParameterException(spec.commandLine(), "--pass: the flow has no wait '" + path + "'.");
            }
        }
        return passed;
    }

    /** As on a server, the flow's schedule gives the zone and the interval. */
    private RunDates dates(FlowPlan flow, Instant now) {
        Timetable timetable = flow.rules().schedules().stream()
                .findFirst()
                .map(schedule -> Timetable.of(schedule.timing(), ZoneId.systemDefault(), Instant.EPOCH, null))
                .orElse(null);
        try {
            return RunDates.manual(date, timetable, ZoneId.systemDefault(), now);
        } catch (TimingException e) {
            throw new ParameterException(spec.commandLine(), "--date: " + e.getMessage());
        }
    }

    private RunSettings settings(FlowPlan flow) {
        Instant now = Instant.now();
        String user = System.getProperty("user.name");
        return new RunSettings(
                1,
                UUID.randomUUID(),
                flow.id(),
                user,
                RunKind.MANUAL,
                dates(flow, now),
                new RunSettings.Project(1, project.name(), 1, user, now),
                new RunSettings.Server(ZoneId.systemDefault(), null, false, Limits.DEFAULTS.jobs()),
                parameters,
                Map.of(),
                Set.of(),
                Objects.requireNonNullElse(flow.failureAction(), FailureAction.FINISH_CURRENT));
    }
}
