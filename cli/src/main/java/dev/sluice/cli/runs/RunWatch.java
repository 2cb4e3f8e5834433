package dev.sluice.cli.runs;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.contracts.run.RunView;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/** Shows how a run stands until it ends. */
final class RunWatch {
    private final RemoteRun run;
    private final Terminal terminal;
    private final boolean json;
    private String shown = "";

    RunWatch(RemoteRun run, Terminal terminal, boolean json) {
        this.run = run;
        this.terminal = terminal;
        this.json = json;
    }

    /**
     * @param jobs null to show the run alone
     * @return the exit code: 0 only if the run has ended well
     */
    int untilEnd(RunView begun, @Nullable JobsWatch jobs) throws InterruptedException {
        if (!begun.status().isFinal()) {
            show(begun);
        }
        if (json) {
            terminal.note("Waiting for run %s.", begun.id());
        }
        var latest = new AtomicReference<>(begun);
        Polling.until(terminal, () -> {
            // The run first: if it has ended, the jobs that are read after it have too.
            RunView now = run.view();
            boolean logsEnded = jobs == null || jobs.look();
            boolean over = now.status().isFinal() && logsEnded;
            if (over || !now.status().isFinal()) {
                show(now);
            }
            latest.set(now);
            return over;
        });
        RunView ended = Objects.requireNonNull(latest.get());
        if (json) {
            terminal.write(Json.write(ended) + "\n");
        } else if (!ended.status().isGood()) {
            terminal.say("See why with: sluice why %s", ended.id());
        }
        return ended.status().isGood() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void show(RunView now) {
        String line = Sentences.of(now, terminal);
        if (!json && !line.equals(shown)) {
            terminal.write(line);
        }
        shown = line;
    }
}
