package dev.sluice.cli.runs;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.remote.Patience;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.contracts.run.RunView;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The options of a command that sets a run going. */
final class Waiting {
    @Option(
            names = {"-w", "--wait"},
            description = "Wait for the end, and exit with 1 unless the run succeeds.")
    private boolean waits;

    @Option(
            names = {"-f", "--follow"},
            description = "As --wait, and show the jobs and their logs meanwhile.")
    private boolean follows;

    /** The key lets the request be repeated, if the server goes away, without making a second run. */
    RunView submit(Request request, @Nullable String key, Server server, Terminal terminal)
            throws InterruptedException {
        request.header("Idempotency-Key", key == null ? UUID.randomUUID().toString() : key);
        if (!waits && !follows) {
            return server.call(request, RunView.class);
        }
        // A server that was never there is not waited for.
        server.send(new Request("GET", Route.to("/me")));
        return Patience.insist(terminal, () -> server.call(request, RunView.class));
    }

    /** @return the exit code */
    int after(RunView begun, Server server, Terminal terminal, boolean json) throws InterruptedException {
        var run = new RemoteRun(server, begun.id());
        return show(begun, run, follows ? JobsWatch.ofAll(run, terminal, json) : null, terminal, json);
    }

    /** For a run that has a past, which is not shown again. */
    int carryOn(RemoteRun run, String action, Object body, Terminal terminal, boolean json)
            throws InterruptedException {
        JobsWatch jobs = follows ? JobsWatch.ofAll(run, terminal, json) : null;
        if (jobs != null) {
            jobs.passOverThePast();
        }
        return show(run.act(action, body), run, jobs, terminal, json);
    }

    private int show(RunView begun, RemoteRun run, @Nullable JobsWatch jobs, Terminal terminal, boolean json)
            throws InterruptedException {
        if (waits || follows) {
            return new RunWatch(run, terminal, json).untilEnd(begun, jobs);
        }
        terminal.write(json ? Json.write(begun) + "\n" : Sentences.of(begun, terminal));
        return ExitCode.OK;
    }
}
