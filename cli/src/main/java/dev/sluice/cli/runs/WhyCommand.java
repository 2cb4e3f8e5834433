package dev.sluice.cli.runs;

import dev.sluice.cli.remote.Refusal;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        description = "Say what a run or a job waits for, or why it did not succeed.",
        footer = {"sluice why 42", "sluice why 42 publish"})
public final class WhyCommand extends RunCommandBase implements Runnable {
    private static final int MOST_SHOWN = 20;
    private static final int LOG_LINES = 10;

    /** @param log its last lines, if it failed */
    private record Cause(NodeView job, @Nullable String log) {}

    /** @param more how many causes are left out */
    private record Explanation(RunView run, @Nullable NodeView job, List<Cause> causes, int more) {}

    @Parameters(index = "1", paramLabel = "JOB", arity = "0..1", description = "Its path, such as sub:load.")
    private @Nullable String job;

    @Override
    public void run() {
        RemoteRun target = target();
        RunView run = target.view();
        List<NodeView> nodes = target.nodes();
        NodeView asked = job == null ? null : target.find(job, nodes);
        List<NodeView> all = asked == null ? Causes.ofRun(nodes) : Causes.of(asked, nodes);
        List<Cause> causes = all.stream()
                .limit(MOST_SHOWN)
                .map(it -> new Cause(it, endOfLog(target, it)))
                .toList();
        var explanation = new Explanation(run, asked, causes, all.size() - causes.size());
        if (wantsJson()) {
            printJson(explanation);
        } else {
            show(explanation, asked != null && !all.contains(asked) ? asked : null);
        }
    }

    private static @Nullable String endOfLog(RemoteRun run, NodeView job) {
        if (!job.status().isBad() || !RemoteRun.hasBegun(job)) {
            return null;
        }
        try {
            return LogFeed.lastLines(run.server(), run.log(job.path(), job.attempt()), LOG_LINES)
                    .text();
        } catch (Refusal noLog) {
            return "(" + noLog.getMessage() + ")";
        }
    }

    private void show(Explanation explanation, @Nullable NodeView affected) {
        Terminal terminal = terminal();
        RunView run = explanation.run();
        terminal.write(Sentences.of(run, terminal));
        if (affected != null) {
            terminal.write(Sentences.of(affected, terminal));
        }
        for (Cause cause : explanation.causes()) {
            terminal.write("  " + Sentences.of(cause.job(), terminal));
            Text.block(Objects.toString(cause.log(), ""))
                    .lines()
                    .forEach(line -> terminal.write("    | " + line + "\n"));
        }
        if (explanation.more() > 0) {
            terminal.say("  and %s more", explanation.more());
        }
        if (run.status().isBad() || run.status() == Status.PAUSED) {
            terminal.say("To carry on: sluice resume %s", run.id());
        } else if (run.status() == Status.FAILED_FINISHING) {
            terminal.say("To try the failed jobs again: sluice retry %s", run.id());
        }
    }
}
