package dev.sluice.cli.backfill;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.backfill.BackfillPreview;
import dev.sluice.contracts.backfill.BackfillPreview.Entry;
import dev.sluice.contracts.backfill.BackfillRequest;
import dev.sluice.contracts.backfill.BackfillRequest.Reprocess;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.timetable.Dates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backfill",
        description = "Run a flow once for each interval of its schedule in a range of dates.",
        sortOptions = false,
        footer = {
            "sluice backfill sales daily --from 2026-01-01 --to 2026-01-31 --dry-run",
            "sluice backfill sales daily --from 2026-01-01 --to 2026-01-31 --wait"
        })
public final class BackfillCommand extends RemoteCommand implements Callable<Integer> {

    private static final int MOST_LEFT_ALONE_SHOWN = 10;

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
        var run = new RunRequest(
                project, flow, null, parameters, null, skip, null, null, null, null, maxActive, null, false);
        var request =
                new BackfillRequest(run, from, to, schedule, reprocess, reverse, only, downstream, force, summaryTo);
        BackfillPreview preview = server().post(Route.to("/backfills/preview"), request, BackfillPreview.class);
        if (!wantsJson()) {
            show(preview);
        }
        if (dryRun) {
            report(preview, "This was a dry run: nothing was started.");
            return ExitCode.OK;
        }
        BackfillView backfill = server().post(Route.to("/backfills"), request, BackfillView.class);
        if (wait) {
            return new BackfillWatch(server(), terminal(), wantsJson()).untilEnd(backfill);
        }
        report(backfill, "Backfill %1$s has begun. Follow it with: sluice backfills wait %1$s", backfill.id());
        return ExitCode.OK;
    }

    private void show(BackfillPreview preview) {
        List<Entry> shown = dryRun
                ? preview.entries()
                : preview.entries().stream()
                        .filter(entry -> !entry.getsRun())
                        .limit(MOST_LEFT_ALONE_SHOWN)
                        .toList();
        shown.forEach(entry -> terminal().say("%s", line(entry)));
        int unlisted = (dryRun ? preview.dates() : preview.dates() - preview.runs()) - shown.size();
        if (unlisted > 0) {
            terminal().say("... and %s more", unlisted);
        }
        terminal()
                .say(
                        "Schedule '%s' (%s): %s to run, %s at a time; %s already there.",
                        preview.schedule(),
                        preview.entries().get(0).dates().zone(),
                        preview.runs(),
                        preview.maxActiveRuns(),
                        preview.dates() - preview.runs());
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
