package dev.sluice.cli.runs;

import dev.sluice.cli.remote.Refusal;
import dev.sluice.cli.remote.Request;
import dev.sluice.cli.terminal.Cells;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.ResumeRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.run.Touched;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that act on a run as a whole. */
public final class RunControls {
    private RunControls() {}

    @Command(
            name = "wait",
            description = "Wait for a run to end, and exit with 1 unless it succeeds.",
            footer = "sluice wait 42 --follow")
    public static final class Wait extends RunCommandBase implements Callable<Integer> {
        @Option(
                names = {"-f", "--follow"},
                description = "Show the jobs and their logs meanwhile.")
        private boolean follow;

        @Override
        public Integer call() throws InterruptedException {
            JobsWatch jobs = follow ? JobsWatch.ofAll(target(), terminal(), wantsJson()) : null;
            return new RunWatch(target(), terminal(), wantsJson()).untilEnd(target().view(), jobs);
        }
    }

    @Command(
            name = "pause",
            description = "Let a run's running jobs finish, and start no others.",
            footer = "sluice pause 42")
    public static final class Pause extends RunCommandBase implements Runnable {
        @Override
        public void run() {
            report(target().act("pause", Map.of()));
        }
    }

    @Command(
            name = "resume",
            description = "Carry on a paused run, or an ended one from where it failed.",
            footer = {"sluice resume 42", "sluice resume 42 --newest-version --follow"})
    public static final class Resume extends RunCommandBase implements Callable<Integer> {
        @Option(names = "--newest-version", description = "Go on with the project's current version.")
        private boolean newest;

        @Option(names = "--param", paramLabel = "KEY=VALUE", description = "Goes over the run's own. May be repeated.")
        private @Nullable Map<String, String> parameters;

        @Mixin
        private final Waiting waiting = new Waiting();

        @Override
        public Integer call() throws InterruptedException {
            return waiting.carryOn(target(), "resume", new ResumeRequest(newest, parameters), terminal(), wantsJson());
        }
    }

    @Command(
            name = "kill",
            description = "Kill a run, or the attempt of one of its jobs.",
            footer = {"sluice kill 42", "sluice kill 42 load"})
    public static final class Kill extends RunCommandBase implements Runnable {
        @Parameters(
                index = "1",
                paramLabel = "JOB",
                arity = "0..1",
                description = "It is retried if it has retries left.")
        private @Nullable String job;

        @Override
        public void run() {
            if (job == null) {
                report(target().act("kill", Map.of()));
            } else {
                Touched touched = server().post(target().route("kill-job").with("job", job), Map.of(), Touched.class);
                report(touched, "Killed: %s.", Cells.of(touched.killed()));
            }
        }
    }

    @Command(
            name = "retry",
            description = "Give the failed jobs of a run that has not ended another attempt.",
            footer = "sluice retry 42")
    public static final class Retry extends RunCommandBase implements Callable<Integer> {
        @Mixin
        private final Waiting waiting = new Waiting();

        @Override
        public Integer call() throws InterruptedException {
            try {
                return waiting.carryOn(target(), "retry-failed", Map.of(), terminal(), wantsJson());
            } catch (Refusal refusal) {
                throw refusal.is(ErrorCode.RUN_ENDED)
                        ? refusal.adding("'sluice resume' carries on a run that has ended.")
                        : refusal;
            }
        }
    }

    @Command(
            name = "rerun",
            description = "Start a new run of the current version, with a run's options and date.",
            footer = "sluice rerun 42 --wait")
    public static final class Rerun extends RunCommandBase implements Callable<Integer> {
        @Mixin
        private final Waiting waiting = new Waiting();

        @Override
        public Integer call() throws InterruptedException {
            RunView run = waiting.submit(new Request("POST", target().route("rerun")), null, server(), terminal());
            return waiting.after(run, server(), terminal(), wantsJson());
        }
    }
}
