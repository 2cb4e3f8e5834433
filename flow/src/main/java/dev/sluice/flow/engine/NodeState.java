package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A node as of its latest attempt. These states, one for each node, are all there is to a run.
 *
 * @param attempt counted from 0; always 0 for a flow
 * @param remark why it failed, was killed or was cancelled, or what was wrong with its outputs
 * @param clearedAt if a person has cleared it, the attempt from which its retries count afresh
 * @param items the list of a {@code forEach}, once that has been worked out
 */
public record NodeState(
        int attempt,
        Status status,
        @Nullable Hold hold,
        @Nullable Placement placement,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Integer exitCode,
        @Nullable String remark,
        Map<String, String> outputs,
        @Nullable Integer clearedAt,
        @Nullable List<String> items) {
    private static final NodeState READY =
            new NodeState(0, Status.READY, null, null, null, null, null, null, Map.of(), null, null);
    private static final NodeState DISABLED = READY.fresh(0, Status.DISABLED);

    /** The state of a node that nothing has happened to. */
    public static NodeState untouched(boolean disabled) {
        return disabled ? DISABLED : READY;
    }

    /** Why it waits, or else why it did not succeed. */
    public @Nullable String reason() {
        return hold == null ? remark : hold.reason();
    }

    public boolean isHeldFor(Hold.Kind kind) {
        return hold != null && hold.kind() == kind;
    }

    /** Where it takes up a slot now, if it does. */
    public @Nullable Placement livePlacement() {
        return status.isFinal() ? null : placement;
    }

    public List<String> listed() {
        return items == null ? List.of() : items;
    }

    /** How many attempts have gone before this one since it was last cleared. */
    int retried() {
        return attempt - (clearedAt == null ? 0 : clearedAt);
    }

    /** Whether a person has cleared it while this attempt was on an executor, so that another one is to follow. */
    boolean wasClearedAtWork() {
        return clearedAt != null && clearedAt > attempt;
    }

    /** Whether this attempt has come to nothing. A job or a wait that chose to be skipped did run. */
    boolean neverRan() {
        return switch (status) {
            case READY, DISABLED, CANCELLED -> true;
            case SKIPPED -> placement == null && Objects.equals(startedAt, endedAt);
            default -> false;
        };
    }

    NodeState fresh(int number, Status next) {
        return new NodeState(number, next, null, null, null, null, null, null, Map.of(), clearedAt, items);
    }

    /** As it was before it was reached, but with a new number if this attempt has something to show. */
    NodeState rewound(Node node, boolean disabled) {
        // What is a flow now may have run as a job, in an earlier version.
        boolean isUsed = (!node.isFlow() || placement != null) && !neverRan() && status != Status.QUEUED;
        return fresh(isUsed ? attempt + 1 : attempt, disabled ? Status.DISABLED : Status.READY);
    }

    NodeState clearedFrom(int first) {
        return new NodeState(
                attempt, status, hold, placement, startedAt, endedAt, exitCode, remark, outputs, first, items);
    }

    NodeState listing(@Nullable List<String> list) {
        return new NodeState(
                attempt, status, hold, placement, startedAt, endedAt, exitCode, remark, outputs, clearedAt, list);
    }

    NodeState queued(Hold why, @Nullable Placement where) {
        return unfinished(Status.QUEUED, why, where, startedAt, null);
    }

    NodeState held(@Nullable Hold why) {
        return new NodeState(
                attempt, status, why, placement, startedAt, endedAt, exitCode, remark, outputs, clearedAt, items);
    }

    NodeState turned(Status next, @Nullable String why) {
        return unfinished(next, null, placement, startedAt, why);
    }

    /** A flow that is entered again keeps its first start. */
    NodeState running(Instant since) {
        return unfinished(Status.RUNNING, null, placement, startedAt == null ? since : startedAt, null);
    }

    private NodeState unfinished(
            Status next,
            @Nullable Hold held,
            @Nullable Placement where,
            @Nullable Instant since,
            @Nullable String why) {
        return new NodeState(attempt, next, held, where, since, null, null, why, Map.of(), clearedAt, items);
    }

    NodeState ended(Status outcome, Instant at, @Nullable String why, Map<String, String> results) {
        return new NodeState(
                attempt,
                outcome,
                null,
                placement,
                startedAt == null ? at : startedAt,
                at,
                null,
                why,
                results,
                clearedAt,
                items);
    }

    NodeState ended(Status outcome, AttemptResult result, @Nullable String why) {
        Instant known = result.startedAt() == null ? startedAt : result.startedAt();
        return new NodeState(
                attempt,
                outcome,
                null,
                placement,
                known == null ? result.endedAt() : known,
                result.endedAt(),
                result.exitCode(),
                why,
                outcome == Status.SUCCEEDED ? result.outputs() : Map.of(),
                clearedAt,
                items);
    }
}
