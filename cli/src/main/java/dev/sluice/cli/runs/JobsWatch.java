package dev.sluice.cli.runs;

import dev.sluice.cli.terminal.Terminal;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.flow.plan.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows what is new in the logs of a run's jobs, attempt after attempt, and how each job stands. */
final class JobsWatch {
    /** Every job waits a moment for an executor. */
    private static final Duration WORTH_A_LINE = Duration.ofSeconds(1);

    private final RemoteRun run;
    private final Terminal terminal;
    private final boolean json;
    private final @Nullable String only;
    private final Map<String, Progress> progress = new HashMap<>();
    private boolean jobsEnded;

    private static final class Progress {
        /** The first attempt whose log has not been shown to its end. */
        int attempt;

        @Nullable
        LogFeed feed;

        String state = "";
        Instant stateSince = Instant.MIN;
        boolean stateShown;
    }

    private JobsWatch(RemoteRun run, Terminal terminal, boolean json, @Nullable String only) {
        this.run = run;
        this.terminal = terminal;
        this.json = json;
        this.only = only;
    }

    static JobsWatch ofAll(RemoteRun run, Terminal terminal, boolean json) {
        return new JobsWatch(run, terminal, json, null);
    }

    /** The logs alone of one job, from the attempt that this feed is of. */
    static JobsWatch ofOne(RemoteRun run, Terminal terminal, boolean json, String job, int attempt, LogFeed feed) {
        var watch = new JobsWatch(run, terminal, json, job);
        var first = new Progress();
        first.attempt = attempt;
        first.feed = feed;
        watch.progress.put(job, first);
        return watch;
    }

    /** Takes what has ended by now for shown, and of the other jobs all but the latest attempt. */
    void passOverThePast() {
        for (NodeView job : RemoteRun.jobsOf(run.nodes())) {
            var seen = new Progress();
            seen.attempt = job.attempt();
            if (job.status().isFinal() && RemoteRun.hasBegun(job)) {
                seen.attempt++;
                seen.state = Sentences.of(job, terminal);
                seen.stateShown = true;
            }
            progress.put(job.path(), seen);
        }
    }

    /** @return whether the log of every attempt that has begun has ended */
    boolean look() {
        List<NodeView> nodes = run.nodes();
        List<NodeView> jobs = only == null ? inOrderOfStart(RemoteRun.jobsOf(nodes)) : List.of(run.find(only, nodes));
        boolean logsEnded = true;
        jobsEnded = true;
        for (NodeView job : jobs) {
            Progress seen = progress.computeIfAbsent(job.path(), path -> new Progress());
            boolean logEnded = showLogs(job, seen);
            if (only == null
                    && !json
                    && !job.status().isUnreached()
                    && (logEnded || !job.status().isFinal())) {
                showState(job, seen);
            }
            logsEnded &= logEnded;
            jobsEnded &= job.status().isFinal();
        }
        return logsEnded;
    }

    /** As of the last look. */
    boolean jobsHaveEnded() {
        return jobsEnded;
    }

    static List<NodeView> inOrderOfStart(List<NodeView> jobs) {
        return jobs.stream()
                .sorted(Comparator.comparing(job -> Objects.requireNonNullElse(job.startedAt(), Instant.MAX)))
                .toList();
    }

    private boolean showLogs(NodeView job, Progress seen) {
        if (only == null && job.type().equals(Node.WAIT)) {
            return true;
        }
        int lastBegun = RemoteRun.hasBegun(job) ? job.attempt() : job.attempt() - 1;
        for (; seen.attempt <= lastBegun; seen.attempt++) {
            if (seen.feed == null) {
                if (seen.attempt > 0 && only == null && !json) {
                    terminal.say("%s (attempt %s):", job.path(), seen.attempt);
                }
                seen.feed = new LogFeed(run, job.path(), seen.attempt, terminal, LogFeed.Style.of(json, only == null));
            }
            if (!seen.feed.showNew()) {
                return false;
            }
            seen.feed = null;
        }
        return true;
    }

    private void showState(NodeView job, Progress seen) {
        String line = Sentences.of(job, terminal);
        if (!line.equals(seen.state)) {
            seen.state = line;
            seen.stateSince = Instant.now();
            seen.stateShown = false;
        }
        boolean isHeldUp =
                job.reason() != null && seen.stateSince.plus(WORTH_A_LINE).isBefore(Instant.now());
        if (!seen.stateShown && (job.status().isFinal() || isHeldUp)) {
            terminal.write(line);
            seen.stateShown = true;
        }
    }
}
