package dev.sluice.flow.wait;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A node that is waiting. */
public final class Wait {
    private final Run run;
    private final Node node;
    private final Awaited awaited;
    private final Instant startedAt;
    private final @Nullable Instant timeoutAt;

    final int attempt;

    /** Tells apart waits whose alarms are at the same time. */
    final long number;

    @Nullable
    Instant alarm;

    /** Set from a look until it is answered: when the wait times out even without an answer. */
    @Nullable
    Instant giveUpAt;

    /** What the last look found. */
    String finding = "";

    /** How often its reason has been changed, and when that was last done. */
    int reasonsGiven;

    Instant reasonGivenAt = Instant.MIN;

    Wait(Run run, Node node, Awaited awaited, Instant startedAt, @Nullable Instant timeoutAt, long number) {
        this.run = run;
        this.node = node;
        this.awaited = awaited;
        this.startedAt = startedAt;
        this.timeoutAt = timeoutAt;
        this.attempt = run.state(node).attempt();
        this.number = number;
    }

    public Run run() {
        return run;
    }

    public long runId() {
        return run.settings().id();
    }

    public Node node() {
        return node;
    }

    public Awaited awaited() {
        return awaited;
    }

    public Instant startedAt() {
        return startedAt;
    }

    /** Null if it never times out. */
    public @Nullable Instant timeoutAt() {
        return timeoutAt;
    }

    /** What an executor is to run for one check of it. */
    public JobSpec specOf(Awaited.Check check) {
        JobSpec job = run.specOf(node, attempt);
        return new JobSpec(job.name(), Awaited.Check.jobTypeOf(check.kind()), job.flow(), job.folder(), job.layers());
    }
}
