package dev.sluice.scheduler.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of {@code attempt}. Leaving out its nulls halves the time that PostgreSQL takes to read it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record AttemptRow(
        long runId,
        String node,
        int number,
        int version,
        Status status,
        Hold.@Nullable Kind hold,
        @Nullable Instant holdUntil,
        @Nullable String reason,
        @Nullable Long executor,
        @Nullable Long task,
        @Nullable String boot,
        @Nullable Instant startBy,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Integer exitCode,
        Map<String, String> outputs,
        @Nullable Integer clearedAt,
        @Nullable List<String> items,
        @Nullable Long logLength,
        Instant updatedAt) {

    /** What is known of an attempt's task besides what the engine decides on. */
    public record Sending(
            @Nullable String boot,
            @Nullable Instant startBy,
            @Nullable Long logLength) {
        public static final Sending NONE = new Sending(null, null, null);
    }

    public static AttemptRow of(RunRow run, String node, NodeState state, Sending sending, Instant now) {
        Hold hold = state.hold();
        Placement placement = state.placement();
        return new AttemptRow(
                run.id(),
                node,
                state.attempt(),
                run.version(),
                state.status(),
                hold == null ? null : hold.kind(),
                hold == null ? null : hold.until(),
                state.reason(),
                placement == null ? null : placement.executor(),
                placement == null ? null : placement.task(),
                sending.boot(),
                sending.startBy(),
                state.startedAt(),
                state.endedAt(),
                state.exitCode(),
                state.outputs(),
                state.clearedAt(),
                state.items(),
                sending.logLength(),
                now);
    }

    public NodeState state() {
        Hold held = hold == null ? null : new Hold(hold, Objects.toString(reason, ""), holdUntil);
        Placement placement = executor == null || task == null ? null : new Placement(executor, task);
        return new NodeState(
                number,
                status,
                held,
                placement,
                startedAt,
                endedAt,
                exitCode,
                held == null ? reason : null,
                outputs,
                clearedAt,
                items);
    }

    AttemptView view() {
        return new AttemptView(
                node, number, status, reason, version, executor, task, startedAt, endedAt, exitCode, outputs,
                logLength);
    }
}
