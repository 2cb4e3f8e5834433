package dev.sluice.cli.remote;

import dev.sluice.contracts.backfill.BackfillPreview;
import dev.sluice.contracts.backfill.BackfillPreview.Entry;
import dev.sluice.contracts.backfill.BackfillRequest;
import dev.sluice.contracts.backfill.BackfillRequest.Reprocess;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.timetable.Dates;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "backfill",
        description = "Run a flow once for each interval of its schedule in a range of dates.",
        sortOptions = false,
        footer = Server.HELP)
public final class BackfillCommand implements Callable<Integer> {

    private static final int MOST_LEFT_ALONE_SHOWN = 10;

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "PROJECT")
    private String project;

    @Parameters(index = "1", paramLabel = "FLOW")
    private String flow;

    @Option(names = "--from", required = true, paramLabel = "DATE", description = "The first logical date.")
    private String from;

    @Option(names = "--to", required = true, paramLabel = "DATE", description = "The last logical date, included.")
    private String to;

    @Option(names = "--schedule", paramLabel = "NAME", description = "Needed if the flow has several.")
    private @Nullable String schedule;

    @Option(
            names = "--reprocess",
            paramLabel = "none|failed|all",
            description = "Which dates to run again if they have had a run (default: none).")
    private @Nullable Reprocess reprocess;

    @Option(names = "--reverse", description = "Begin with the newest date.")
    private boolean reverse;

    @Option(
            names = "--max-active",
            paramLabel = "N",
            description = "How many runs at once (default: the flow's maxActiveRuns, or 1).")
    private @Nullable Integer maxActive;

    @Option(
            names = "--param",
            paramLabel = "KEY=VALUE",
            description = "A parameter of each run, such as 'dt=$${run.date|yyyyMMdd}'. May be repeated.")
    private final Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--only", paramLabel = "JOB", description = "Run only this job or embedded flow. May be repeated.")
    private final List<String> only = new ArrayList<>();

    @Option(names = "--downstream", description = "With --only: also run what depends on those jobs.")
    private boolean downstream;

    @Option(names = "--skip", paramLabel = "JOB", description = "Leave this job or embedded flow out. May be repeated.")
    private final List<String> skip = new ArrayList<>();

    @Option(
            names = "--summary-to",
            paramLabel = "RECIPIENT",
            description = "A channel or mailto: address for the summary. May be repeated.")
    private final List<String> summaryTo = new ArrayList<>();

    @Option(names = "--force", description = "Go ahead though the flow shows no use of the date.")
    private boolean force;

    @Option(names = "--dry-run", description = "List the dates, and start nothing.")
    private boolean dryRun;

    @Option(names = "--wait", description = "Show progress until the end, and exit with 1 unless all runs succeed.")
    private boolean wait;

    @Override
    public Integer call() throws InterruptedException {
        CommandLine command = spec.commandLine();
        var server = new Server(command);
        var run = new RunRequest(
                project, flow, null, parameters, null, skip, null, null, null, null, maxActive, null, false);
        var request =
                new BackfillRequest(run, from, to, schedule, reprocess, reverse, only, downstream, force, summaryTo);
        try {
            show(server.post("/backfills/preview", request, BackfillPreview.class), command.getOut());
        } catch (Refusal refusal) {
            throw refusal.isMisuse() ? new ParameterException(command, refusal.getMessage(), refusal) : refusal;
        }
        if (dryRun) {
            command.getOut().println("This was a dry run: nothing was started.");
            return ExitCode.OK;
        }
        BackfillView backfill = server.post("/backfills", request, BackfillView.class);
        if (wait) {
            return new BackfillWatch(server, command).untilEnd(backfill);
        }
        command.getOut()
                .println(
                        "Backfill %1$s has begun. Follow it with: sluice backfills wait %1$s".formatted(backfill.id()));
        return ExitCode.OK;
    }

    private void show(BackfillPreview preview, PrintWriter out) {
        List<Entry> shown = dryRun
                ? preview.entries()
                : preview.entries().stream()
                        .filter(entry -> !entry.getsRun())
                        .limit(MOST_LEFT_ALONE_SHOWN)
                        .toList();
        shown.forEach(entry -> out.println(line(entry)));
        int unlisted = (dryRun ? preview.dates() : preview.dates() - preview.runs()) - shown.size();
        if (unlisted > 0) {
            out.println("... and " + unlisted + " more");
        }
        out.println("Schedule '%s' (%s): %s to run, %s at a time; %s already there."
                .formatted(
                        preview.schedule(),
                        preview.entries().get(0).dates().zone(),
                        preview.runs(),
                        preview.maxActiveRuns(),
                        preview.dates() - preview.runs()));
    }

    private static String line(Entry entry) {
        String date = Dates.inWords(entry.dates().date(), entry.dates().zone());
        BackfillPreview.Existing had = entry.existing();
        return had == null
                ? date + "  run"
                : "%s  %s (run %s is %s)"
                        .formatted(date, entry.getsRun() ? "run again" : "already there", had.run(), had.status());
    }
}
