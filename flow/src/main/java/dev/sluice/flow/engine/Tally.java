package dev.sluice.flow.engine;

import dev.sluice.flow.plan.TriggerRule;
import java.util.StringJoiner;

/** How the parents of one node have ended so far. Each item of a {@code forEach} counts as a parent of its own. */
final class Tally {
    /** What an ended node is to its children. */
    enum Outcome {
        SUCCEEDED,
        SKIPPED,
        FAILED,
        /** It never ran, and not because it was needless. Airflow calls this upstream_failed. */
        CANCELLED
    }

    /** What is to become of a node. */
    enum Step {
        WAIT,
        RUN,
        SKIP,
        CANCEL
    }

    private int unfinished;
    private int succeeded;
    private int skipped;
    private int failed;
    private int cancelled;

    Tally(int parents) {
        unfinished = parents;
    }

    void addFinished(int step) {
        unfinished -= step;
    }

    void add(Outcome outcome, int step) {
        switch (outcome) {
            case SUCCEEDED -> succeeded += step;
            case SKIPPED -> skipped += step;
            case FAILED -> failed += step;
            case CANCELLED -> cancelled += step;
        }
    }

    boolean isComplete() {
        return unfinished == 0;
    }

    int good() {
        return succeeded + skipped;
    }

    int bad() {
        return failed + cancelled;
    }

    boolean hasSkips() {
        return skipped > 0;
    }

    /** For a node that has parents. */
    Step under(TriggerRule rule) {
        return switch (rule) {
            case ALL_SUCCESS -> bad() > 0 ? Step.CANCEL : skipped > 0 ? Step.SKIP : atTheEnd(Step.RUN);
            case ALL_FAILED -> good() > 0 ? Step.SKIP : atTheEnd(Step.RUN);
            case ALL_DONE, ALL_DONE_SETUP_SUCCESS -> atTheEnd(Step.RUN);
            case ALL_SKIPPED -> succeeded + bad() > 0 ? Step.SKIP : atTheEnd(Step.RUN);
            case ALL_DONE_MIN_ONE_SUCCESS -> skipped > 0 ? Step.SKIP : atTheEnd(succeeded > 0 ? Step.RUN : Step.CANCEL);
            case ONE_SUCCESS -> succeeded > 0 ? Step.RUN : atTheEnd(bad() > 0 ? Step.CANCEL : Step.SKIP);
            case ONE_FAILED -> bad() > 0 ? Step.RUN : atTheEnd(Step.SKIP);
            case ONE_DONE -> succeeded + failed > 0 ? Step.RUN : atTheEnd(Step.SKIP);
            case NONE_FAILED -> bad() > 0 ? Step.CANCEL : atTheEnd(Step.RUN);
            case NONE_FAILED_MIN_ONE_SUCCESS ->
                bad() > 0 ? Step.CANCEL : atTheEnd(succeeded > 0 ? Step.RUN : Step.SKIP);
            case NONE_SKIPPED -> skipped > 0 ? Step.SKIP : atTheEnd(Step.RUN);
            case ALWAYS -> Step.RUN;
        };
    }

    private Step atTheEnd(Step step) {
        return isComplete() ? step : Step.WAIT;
    }

    /** Such as "2 succeeded, 1 failed". */
    @Override
    public String toString() {
        var parts = new StringJoiner(", ");
        addTo(parts, succeeded, "succeeded");
        addTo(parts, skipped, "skipped");
        addTo(parts, failed, "failed");
        addTo(parts, cancelled, "cancelled");
        return parts.toString();
    }

    private static void addTo(StringJoiner parts, int count, String how) {
        if (count > 0) {
            parts.add(count + " " + how);
        }
    }
}
