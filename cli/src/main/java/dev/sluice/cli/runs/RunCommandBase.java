package dev.sluice.cli.runs;

import dev.sluice.cli.remote.RemoteCommand;
import dev.sluice.contracts.run.RunView;
import picocli.CommandLine.Parameters;

/** A command whose first argument is a run. */
abstract class RunCommandBase extends RemoteCommand {
    @Parameters(index = "0", paramLabel = "RUN", description = "The run's id.")
    private long id;

    final RemoteRun target() {
        return new RemoteRun(server(), id);
    }

    final void report(RunView run) {
        if (wantsJson()) {
            printJson(run);
        } else {
            terminal().write(Sentences.of(run, terminal()));
        }
    }
}
