package dev.sluice.flow.wait;

/** The kinds of wait that an executor checks. */
public final class Checks {
    private Checks() {}

    /** The job type under which an executor knows the check of this kind. */
    public static String jobTypeOf(String kind) {
        return "wait." + kind;
    }
}
