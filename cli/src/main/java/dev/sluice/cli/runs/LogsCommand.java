package dev.sluice.cli.runs;

import dev.sluice.cli.terminal.Misuse;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.run.NodeView;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "logs",
        description = "Print the log of a job, or those of all the jobs of a run.",
        footer = {"sluice logs 42", "sluice logs 42 load --follow", "sluice logs 42 load --attempt 0 --tail 50"})
public final class LogsCommand extends RunCommandBase implements Callable<Integer> {
    @Parameters(index = "1", paramLabel = "JOB", arity = "0..1", description = "Its path, such as sub:load.")
    private @Nullable String job;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on, through retries, until the job or the run ends.")
    private boolean follow;

    @Option(names = "--attempt", paramLabel = "N", description = "Counted from 0 (default: the latest that has a log).")
    private @Nullable Integer attempt;

    @Option(names = "--tail", paramLabel = "LINES", description = "Begin so many lines before the end.")
    private @Nullable Integer tail;

    @Option(names = "--journal", description = "The run's own log, which has a line for each change of status.")
    private boolean journal;

    @Override
    public Integer call() throws InterruptedException {
        check();
        RemoteRun run = target();
        if (journal) {
            finish(open(run, null, null, false));
        } else if (job != null) {
            showOne(run, job);
        } else if (follow) {
            new RunWatch(run, terminal(), wantsJson())
                    .untilEnd(run.view(), JobsWatch.ofAll(run, terminal(), wantsJson()));
        } else {
            for (NodeView each : JobsWatch.inOrderOfStart(RemoteRun.jobsOf(run.nodes()))) {
                if (RemoteRun.hasBegun(each) || each.attempt() > 0) {
                    finish(open(run, each.path(), run.lastWithLog(each), true));
                }
            }
        }
        return ExitCode.OK;
    }

    private void check() {
        if (journal && job != null) {
            throw new Misuse("The journal is of the whole run. Leave out the job.");
        }
        if (job == null && (attempt != null || (follow && tail != null && !journal))) {
            throw new Misuse("Name a job for --attempt, and for --tail with --follow.");
        }
        if ((tail != null && tail < 0) || (attempt != null && attempt < 0)) {
            throw new Misuse("--tail and --attempt must be 0 or more.");
        }
    }

    private void showOne(RemoteRun run, String path) throws InterruptedException {
        NodeView node = run.find(path, run.nodes());
        if (node.flow() != null) {
            throw new Misuse(
                    "'%s' is an embedded flow, and has no log. Name a job in it, as %s:JOB.".formatted(path, path));
        }
        int number = attempt == null ? run.lastWithLog(node) : attempt;
        LogFeed feed = open(run, path, number, false);
        if (follow && attempt == null) {
            var watch = JobsWatch.ofOne(run, terminal(), wantsJson(), path, number, feed);
            Polling.until(terminal(), () -> watch.look() && watch.jobsHaveEnded());
        } else {
            finish(feed);
        }
        if (!RemoteRun.hasBegun(node)
                && node.attempt() == 0
                && (!follow || node.status().isFinal())) {
            terminal()
                    .note(
                            "%s has not run: it is %s. 'sluice why %s %s' says why.",
                            path, node.status(), run.id(), Text.argument(path));
        }
    }

    private LogFeed open(RemoteRun run, @Nullable String path, @Nullable Integer number, boolean amongOthers) {
        var feed = new LogFeed(run, path, number, terminal(), LogFeed.Style.of(wantsJson(), amongOthers));
        if (tail != null) {
            feed.showLast(tail);
        }
        return feed;
    }

    private void finish(LogFeed feed) throws InterruptedException {
        if (follow) {
            Polling.until(terminal(), feed::showNew);
        } else {
            feed.showNew();
            feed.finishLine();
        }
    }
}
