package dev.sluice.cli.backfill;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.remote.Patience;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.backfill.BackfillView.Status;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.ExitCode;

/** Shows a backfill's progress until it ends. */
final class BackfillWatch {

    private static final Duration POLL = Duration.ofMillis(500);

    private final Server server;
    private final Terminal terminal;
    private final boolean json;

    BackfillWatch(Server server, Terminal terminal, boolean json) {
        this.server = server;
        this.terminal = terminal;
        this.json = json;
    }

    static String line(BackfillView backfill) {
        String state = backfill.status().name().toLowerCase(Locale.ROOT);
        String reason = backfill.reason();
        if (reason != null) {
            state = reason.startsWith(state) ? reason : state + " (" + reason + ")";
        }
        return "Backfill %s %s, %s"
                .formatted(backfill.id(), state, backfill.progress().inWords());
    }

    /** @return the exit code: 0 only if every run that it started has succeeded */
    int untilEnd(BackfillView begun) throws InterruptedException {
        BackfillView backfill = begun;
        tell(line(backfill));
        while (!backfill.status().isFinal()) {
            String shown = line(backfill);
            backfill = next(backfill.id());
            if (!line(backfill).equals(shown)) {
                tell(line(backfill));
            }
        }
        if (backfill.status() == Status.FAILED || backfill.progress().leftFailed() > 0) {
            tell("To run the failed dates again, add --reprocess failed to the same backfill command.");
        }
        if (json) {
            terminal.write(Json.write(backfill) + "\n");
        }
        return backfill.status() == Status.SUCCEEDED ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private BackfillView next(long id) throws InterruptedException {
        Thread.sleep(POLL.toMillis());
        return Patience.insist(terminal, () -> server.get(Route.to("/backfills/{}", id), BackfillView.class));
    }

    private void tell(String line) {
        if (!json) {
            terminal.say("%s", line);
        }
    }
}
