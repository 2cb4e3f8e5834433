package dev.sluice.cli.runs;

import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Table;
import dev.sluice.contracts.run.ClearRequest;
import dev.sluice.contracts.run.MarkRequest;
import dev.sluice.contracts.run.Touched;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that act on chosen jobs of a run. */
public final class JobControls {
    private JobControls() {}

    abstract static class OnJobs extends RunCommandBase implements Runnable {
        @Parameters(
                index = "1..*",
                paramLabel = "JOB",
                arity = "0..*",
                description = "A path. An embedded flow stands for all that is in it.")
        final List<String> jobs = new ArrayList<>();

        @Option(names = "--all", description = "The whole run, in place of any JOB.")
        boolean all;

        @Option(names = "--upstream", description = "Also all that they depend on.")
        boolean upstream;

        @Option(names = "--downstream", description = "Also all that depends on them.")
        boolean downstream;

        @Option(names = "--dry-run", description = "List the jobs, and change nothing.")
        boolean dryRun;

        /** The API takes no jobs to mean all, which an empty shell variable must not bring about. */
        final void send(String action, Object request) {
            if (jobs.isEmpty() != all) {
                throw new Misuse("Name the jobs to %s, or else give --all.".formatted(action));
            }
            Touched touched = server().post(target().route(action), request, Touched.class);
            report(
                    touched,
                    new Table()
                            .fact(dryRun ? "Would mark" : "Marked", touched.marked())
                            .fact(dryRun ? "Would clear" : "Cleared", touched.cleared())
                            .fact(dryRun ? "Would kill" : "Killed", touched.killed())
                            .fact("Run " + touched.run().id(), touched.run().status()));
        }
    }

    @Command(
            name = "clear",
            description = "Run chosen jobs of a run again. A run that has ended goes on.",
            footer = {"sluice clear 42 load --downstream", "sluice clear 42 --all --only-failed --dry-run"})
    public static final class Clear extends OnJobs {
        @Option(names = "--only-failed", description = "Leave out what has not failed, been killed or been cancelled.")
        private boolean onlyFailed;

        @Override
        public void run() {
            send("clear", new ClearRequest(jobs, upstream, downstream, onlyFailed, dryRun));
        }
    }

    @Command(
            name = "mark",
            description = "Let chosen jobs count as succeeded or failed, without running them.",
            footer = "sluice mark 42 load --as succeeded")
    public static final class Mark extends OnJobs {
        @Option(
                names = "--as",
                required = true,
                paramLabel = "succeeded|failed",
                description = "How they are to count.")
        private MarkRequest.Mark status;

        @Override
        public void run() {
            send("mark", new MarkRequest(jobs, status, upstream, downstream, dryRun));
        }
    }
}
