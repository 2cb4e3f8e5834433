package dev.sluice.platform.access;

/** Where a permission must be held. */
public enum On {
    /**
     * In the project that the request names: by the path variable {@code project}, or else by a body that is {@code
     * InProject}, or else by the parameter {@code project}. If it names none, as for {@link #SERVER}.
     */
    PROJECT,
    /** In the project of the run whose number is the path variable {@code id}. */
    RUN,
    SCHEDULE,
    BACKFILL,
    /** For the project that the body proposes, which has no grants yet. */
    NEW_PROJECT,
    /** In the project that the parameter {@code project} names, if any. The handler keeps to the caller's {@link Reach}. */
    LIST,
    /** In at least one project, for what all projects share. */
    ANYWHERE,
    /** Through a role. */
    SERVER
}
