package dev.sluice.flow.engine;

import dev.sluice.flow.properties.Property;
import dev.sluice.flow.timetable.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an attempt ended.
 *
 * @param startedAt null if it never began
 * @param exitCode that of its last command, if one ran to its end
 * @param reason for a person: why it failed, or what was wrong with its outputs
 * @param failureKeys {@code retries} and the like as the attempt saw them, since they may come from its executor's files
 */
public record AttemptResult(
        Outcome outcome,
        @Nullable Instant startedAt,
        Instant endedAt,
        @Nullable Integer exitCode,
        @Nullable String reason,
        Map<String, String> outputs,
        Map<String, String> failureKeys) {

    public AttemptResult(
            Outcome outcome,
            @Nullable Instant startedAt,
            Instant endedAt,
            @Nullable Integer exitCode,
            @Nullable String reason,
            Map<String, String> outputs) {
        this(outcome, startedAt, endedAt, exitCode, reason, outputs, Map.of());
    }

    /** @param seen the properties that the attempt had */
    public AttemptResult having(List<Property> seen) {
        return outcome == Outcome.SUCCEEDED
                ? this
                : new AttemptResult(
                        outcome, startedAt, endedAt, exitCode, reason, outputs, FailurePolicy.keysAmong(seen));
    }

    public enum Outcome {
        SUCCEEDED,
        /** It found that it had nothing to do. */
        SKIPPED,
        FAILED,
        KILLED,
        /** Its process or its machine went away without leaving an exit code. */
        LOST
    }

    /** A check or the like that was stopped at its time limit. */
    public static AttemptResult unansweredWithin(Duration limit, Instant at) {
        return of(Outcome.FAILED, at, "It gave no answer within " + Durations.inWords(limit) + ".");
    }

    /** An attempt that ended without a process having said how. */
    public static AttemptResult of(Outcome outcome, Instant at, String reason) {
        return new AttemptResult(outcome, null, at, null, reason, Map.of());
    }
}
