package dev.sluice.scheduler.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.admission.Demand;
import dev.sluice.flow.admission.Home;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.scheduler.catalog.VersionId;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of {@code run}: what was asked for, and the state of its root. */
public record RunRow(
        long id,
        UUID uuid,
        long projectId,
        String project,
        int version,
        String flow,
        String label,
        String submittedBy,
        Instant submittedAt,
        @Nullable String idempotencyKey,
        Origin origin,
        RunDates dates,
        RunOptions options,
        List<Long> overlapping,
        Instant enteredAt,
        Status status,
        Hold.@Nullable Kind hold,
        @Nullable String reason,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        Instant updatedAt,
        @Nullable Long executor,
        boolean executorUsed,
        @Nullable Map<String, Home> queueHomes) {

    // Columns that are written for searching, and not read back.

    @JsonProperty
    public Instant logicalDate() {
        return dates.date();
    }

    @JsonProperty
    Instant dueAt() {
        return dates.due();
    }

    @JsonProperty
    public @Nullable Long scheduleId() {
        return origin.schedule();
    }

    @JsonProperty
    @Nullable
    Long backfillId() {
        return origin.backfill();
    }

    public VersionId versionId() {
        return new VersionId(projectId, version);
    }

    /** By queue. */
    public Map<String, Home> homes() {
        var homes = new HashMap<>(Objects.requireNonNullElse(queueHomes, Map.of()));
        if (executor != null) {
            homes.put(Demand.DEFAULT_QUEUE, new Home(executor, executorUsed));
        }
        return homes;
    }

    public NodeState state() {
        Hold held = hold == null ? null : Hold.of(hold, Objects.toString(reason, ""));
        return new NodeState(
                0, status, held, null, startedAt, endedAt, null, held == null ? reason : null, Map.of(), null, null);
    }

    public RunRow with(NodeState root, Map<String, Home> homes, Instant now) {
        var named = new HashMap<>(homes);
        Home home = named.remove(Demand.DEFAULT_QUEUE);
        return new RunRow(
                id,
                uuid,
                projectId,
                project,
                version,
                flow,
                label,
                submittedBy,
                submittedAt,
                idempotencyKey,
                origin,
                dates,
                options,
                overlapping,
                enteredAt,
                root.status(),
                root.hold() == null ? null : root.hold().kind(),
                root.reason(),
                root.startedAt(),
                root.endedAt(),
                now,
                home == null ? null : home.executor(),
                home != null && home.used(),
                named.isEmpty() ? null : named);
    }

    /** As it enters again after it had ended. */
    public RunRow resumed(int newVersion, RunOptions newOptions, Instant now) {
        return new RunRow(
                id,
                uuid,
                projectId,
                project,
                newVersion,
                flow,
                label,
                submittedBy,
                submittedAt,
                idempotencyKey,
                origin,
                dates,
                newOptions,
                overlapping,
                now,
                status,
                hold,
                reason,
                startedAt,
                endedAt,
                now,
                executor,
                executorUsed,
                queueHomes);
    }

    public RunView view() {
        return new RunView(
                id,
                project,
                projectId,
                version,
                flow,
                label,
                status,
                reason,
                submittedBy,
                submittedAt,
                startedAt,
                endedAt,
                updatedAt,
                options,
                overlapping,
                origin,
                dates);
    }
}
