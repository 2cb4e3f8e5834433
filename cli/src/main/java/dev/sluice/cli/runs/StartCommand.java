package dev.sluice.cli.runs;

import dev.sluice.cli.project.FlowsCommand;
import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.terminal.Misuse;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Overlap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "start",
        description = "Start a run of a flow on the server.",
        footer = {
            "A wait outlasts a restart of the server. Ctrl-C ends the wait, and not the run.",
            "sluice start sales daily --param region=eu --date 2026-01-31",
            "sluice start sales daily --follow",
            "sluice start sales daily --json | jq .id"
        })
public final class StartCommand extends RemoteCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "PROJECT")
    private String project;

    @Parameters(index = "1", paramLabel = "FLOW", arity = "0..1", description = "Needed if the project has several.")
    private @Nullable String flow;

    @Option(names = "--param", paramLabel = "KEY=VALUE", description = "A parameter of the run. May be repeated.")
    private final Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--date", paramLabel = "DATE", description = "The run's logical date (default: now).")
    private @Nullable String date;

    @Option(names = "--label", paramLabel = "TEXT", description = "A name for people.")
    private @Nullable String label;

    @Option(names = "--skip", paramLabel = "JOB", description = "Leave this job or embedded flow out. May be repeated.")
    private final List<String> skip = new ArrayList<>();

    @Option(names = "--on-failure", paramLabel = "ACTION", description = "One of ${COMPLETION-CANDIDATES}.")
    private @Nullable FailureAction failureAction;

    @Option(
            names = "--overlap",
            paramLabel = "RULE",
            description = "If the flow is running already: one of ${COMPLETION-CANDIDATES} (default: QUEUE).")
    private @Nullable Overlap overlap;

    @Option(names = "--key", paramLabel = "KEY", description = "A start that repeats this key gets the same run.")
    private @Nullable String key;

    @Mixin
    private final Waiting waiting = new Waiting();

    @Override
    public Integer call() throws InterruptedException {
        if (key != null && !key.matches("[!-~]+")) {
            throw new Misuse("--key must be ASCII, with no spaces.");
        }
        String id = flow == null ? FlowsCommand.onlyFlowOf(project, server(), "start") : flow;
        var run = new RunRequest(
                project, id, label, parameters, null, skip, failureAction, overlap, null, date, null, null, false);
        RunView begun = waiting.submit(new Request("POST", Route.to("/runs")).json(run), key, server(), terminal());
        return waiting.after(begun, server(), terminal(), wantsJson());
    }
}
