package dev.sluice.scheduler.loop;

import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.flow.admission.FlowId;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.scheduler.catalog.VersionId;
import dev.sluice.scheduler.history.RunRow;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A request for a run that has been checked against its project. */
public record Submission(
        String project,
        VersionId version,
        String flow,
        String label,
        RunOptions options,
        Origin origin,
        RunDates dates,
        String user,
        @Nullable String idempotencyKey) {

    public Submission withKey(@Nullable String key) {
        return new Submission(project, version, flow, label, options, origin, dates, user, key);
    }

    FlowId flowId() {
        return new FlowId(version.projectId(), flow);
    }

    public RunRow toRow(long id, List<Long> overlapping, Instant now) {
        return new RunRow(
                id,
                UUID.randomUUID(),
                version.projectId(),
                project,
                version.version(),
                flow,
                label,
                user,
                now,
                idempotencyKey,
                origin,
                dates,
                options,
                overlapping,
                now,
                Status.READY,
                null,
                null,
                null,
                null,
                now,
                null,
                false,
                null);
    }
}
