package dev.sluice.cli.runs;

import dev.sluice.cli.terminal.Cells;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How runs and jobs stand, one line each, fit for the terminal. */
final class Sentences {
    private Sentences() {}

    static String of(RunView run, Terminal terminal) {
        String name = "Run " + run.id() + " of " + run.project() + "/" + run.flow();
        return state(name, run.status(), Cells.took(run.startedAt(), run.endedAt()), run.reason(), terminal);
    }

    static String of(NodeView job, Terminal terminal) {
        String name = job.path() + (job.attempt() == 0 ? "" : " (attempt " + job.attempt() + ")");
        Duration took = RemoteRun.hasBegun(job) ? Cells.took(job.startedAt(), job.endedAt()) : null;
        return state(name, job.status(), took, job.reason(), terminal);
    }

    private static String state(
            String name, Status status, @Nullable Duration took, @Nullable String reason, Terminal terminal) {
        return Text.line(name)
                + (status.isFinal() ? " " : " is ")
                + Cells.painted(status, terminal)
                + (status.isFinal() && took != null ? " in " + Cells.of(took) : "")
                + (reason == null ? "" : ": " + Text.line(reason))
                + "\n";
    }
}
