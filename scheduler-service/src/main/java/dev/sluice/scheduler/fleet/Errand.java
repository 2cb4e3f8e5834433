package dev.sluice.scheduler.fleet;

import dev.sluice.contracts.execution.Workspace;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.JobSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A short task that takes no slot and is not stored, such as the check of a wait. */
public final class Errand {
    final long executor;
    final Workspace workspace;
    final Supplier<JobSpec> job;
    final Duration limit;
    final BiConsumer<AttemptResult, Instant> whenEnded;

    /** Null while it is in line. */
    @Nullable
    Sent sent;

    /** @param executorTime the executor's own clock as of its last heartbeat */
    record Sent(long task, Instant at, Instant executorTime) {}

    /**
     * @param job asked for when its turn comes
     * @param limit from then on, after which it is killed and has failed
     * @param whenEnded told once, with the time, on the loop's thread; not at all if the term ends first
     */
    public Errand(
            long executor,
            Workspace workspace,
            Supplier<JobSpec> job,
            Duration limit,
            BiConsumer<AttemptResult, Instant> whenEnded) {
        this.executor = executor;
        this.workspace = workspace;
        this.job = job;
        this.limit = limit;
        this.whenEnded = whenEnded;
    }

    /** Projects take turns, and within one, what a person waits for does not stand behind its checks. */
    Object group() {
        return workspace.hasRun() ? workspace.project() : -workspace.project();
    }
}
