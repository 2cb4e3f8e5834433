package dev.sluice.flow.engine;

/** What made a run. */
public enum RunKind {
    MANUAL,
    SCHEDULE,
    /** A schedule, for a due time that had passed. */
    CATCH_UP,
    BACKFILL,
    /** The end of another flow's run, whose period it takes over. */
    AFTER_FLOW;

    /** Whether its due time is one of a schedule's, rather than the moment when it was asked for. */
    public boolean isOnTimetable() {
        return this == SCHEDULE || replaysThePast();
    }

    /** Whether its jobs are told that it is the due time, so that a flow which goes by the clock works on the right day. */
    public boolean replaysThePast() {
        return this == CATCH_UP || this == BACKFILL;
    }
}
