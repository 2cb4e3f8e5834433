package dev.sluice.flow.engine;

/** The state of a job, an embedded flow or a run. */
public enum Status {
    /** Not reached yet. */
    READY,
    /** Switched off for this run, and not reached yet. */
    DISABLED,
    /** Reached, but held; the hold says why. */
    QUEUED,
    RUNNING,
    /** A run in which nothing new starts until it is resumed. */
    PAUSED,
    /** A flow in which a job has failed while other work goes on. */
    FAILED_FINISHING,
    /** Told to stop, with a process still alive. */
    KILLING,
    SUCCEEDED,
    /** Failed, but {@code job.succeed.on.failure} lets the flow go on. */
    FAILED_SUCCEEDED,
    /** Not needed: disabled, on a branch that was not taken, or with nothing to do. */
    SKIPPED,
    FAILED,
    KILLED,
    /** Never ran, because of a failure, a kill or a false condition. */
    CANCELLED;

    public boolean isGood() {
        return this == SUCCEEDED || this == FAILED_SUCCEEDED || this == SKIPPED;
    }

    public boolean isBad() {
        return this == FAILED || this == KILLED || this == CANCELLED;
    }

    boolean isFailure() {
        return this == FAILED || this == KILLED;
    }

    public boolean isUnreached() {
        return this == READY || this == DISABLED;
    }

    public boolean isFinal() {
        return isGood() || isBad();
    }
}
