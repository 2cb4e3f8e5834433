package dev.sluice.cli.runs;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Cells;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.timetable.Dates;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "runs",
        description = "List runs, and look into one.",
        footer = {"sluice runs", "sluice runs list sales --status failed", "sluice runs show 42"})
public final class RunsCommand extends RemoteCommand implements Runnable {

    private record Details(RunView run, List<NodeView> nodes) {}

    static final class Filter {
        @Parameters(index = "0", paramLabel = "PROJECT", arity = "0..1")
        private @Nullable String project;

        @Parameters(index = "1", paramLabel = "FLOW", arity = "0..1")
        private @Nullable String flow;

        @Option(
                names = "--status",
                paramLabel = "STATUS",
                split = ",",
                description = "Such as running, failed or succeeded.")
        private final List<Status> statuses = new ArrayList<>();

        @Option(names = "--unfinished", description = "Only those that have not ended.")
        private @Nullable Boolean unfinished;

        @Option(names = "--user", paramLabel = "USER", description = "Only those that this user submitted.")
        private @Nullable String user;

        @Option(names = "--search", paramLabel = "TEXT", description = "Only those with this in their flow or label.")
        private @Nullable String text;

        @Option(
                names = {"-n", "--limit"},
                paramLabel = "N",
                description = "How many (default: 20).")
        private int limit = 20;
    }

    @Override
    public void run() {
        list(new Filter());
    }

    @Command(
            description = "List runs, newest first.",
            footer = "sluice runs list sales daily --status failed,killed --limit 5")
    void list(@Mixin Filter filter) {
        Route route = Route.to("/runs")
                .with("project", filter.project)
                .with("flow", filter.flow)
                .with("status", filter.statuses)
                .with("unfinished", filter.unfinished)
                .with("submittedBy", filter.user)
                .with("text", filter.text);
        reportAll(
                server().pages(route, RunView.class, filter.limit),
                "There are no such runs.",
                new Table("ID", "PROJECT", "FLOW", "STATUS", "SUBMITTED", "TOOK", "BY", "LABEL"),
                (table, it) -> table.row(
                        it.id(),
                        it.project(),
                        it.flow(),
                        it.status(),
                        it.submittedAt(),
                        Cells.took(it.startedAt(), it.endedAt()),
                        it.submittedBy(),
                        it.label()));
    }

    @Command(description = "Show a run and its jobs.", footer = "sluice runs show 42")
    void show(@Parameters(paramLabel = "RUN") long id) {
        var target = new RemoteRun(server(), id);
        RunView run = target.view();
        List<NodeView> nodes = target.nodes();
        report(
                new Details(run, nodes),
                new Table()
                        .fact("Run", run.id())
                        .fact("Flow", run.project() + "/" + run.flow() + ", version " + run.version())
                        .fact("Label", run.label())
                        .fact("Status", run.status())
                        .fact("Reason", run.reason())
                        .fact(
                                "Date",
                                Dates.inWords(run.dates().date(), run.dates().zone()) + " "
                                        + run.dates().zone())
                        .fact("Origin", run.origin().kind())
                        .fact("Submitted", Cells.of(run.submittedAt()) + " by " + run.submittedBy())
                        .fact("Took", Cells.took(run.startedAt(), run.endedAt()))
                        .fact("Parameters", run.options().parameters()));
        if (!wantsJson()) {
            var jobs = new Table("JOB", "TYPE", "STATUS", "ATTEMPT", "STARTED", "TOOK", "REASON");
            for (NodeView it : JobsWatch.inOrderOfStart(nodes)) {
                jobs.row(
                        it.path(),
                        it.type(),
                        it.status(),
                        it.attempt(),
                        it.startedAt(),
                        Cells.took(it.startedAt(), it.endedAt()),
                        it.reason());
            }
            terminal().write("\n");
            jobs.print(terminal());
        }
    }

    @Command(
            description = "List a job's attempts, with exit codes and outputs.",
            footer = "sluice runs attempts 42 load")
    void attempts(@Parameters(paramLabel = "RUN") long id, @Parameters(paramLabel = "JOB") String job) {
        reportAll(
                new RemoteRun(server(), id).attempts(job),
                "The job has had no attempt.",
                new Table("ATTEMPT", "STATUS", "STARTED", "TOOK", "EXECUTOR", "EXIT", "OUTPUTS", "REASON"),
                (table, it) -> table.row(
                        it.number(),
                        it.status(),
                        it.startedAt(),
                        Cells.took(it.startedAt(), it.endedAt()),
                        it.executor(),
                        it.exitCode(),
                        it.outputs(),
                        it.reason()));
    }
}
