package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.schedule.ScheduleView.Status;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Culprit;
import dev.sluice.scheduler.loop.Write;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A schedule as it is stored.
 *
 * @param calendar repeats part of the definition, for searching
 * @param unfit why the project's current version cannot run it
 * @param broken why its due times cannot be computed
 * @param barredAt since when its owner lacks the right to run it
 * @param accountedUntil every due time up to this is in the ledger, or was never owed
 * @param lastDue the last due time in the ledger
 * @param wakeAt when the leader has to look at it; null if the passing of time changes nothing
 */
record ScheduleRow(
        long id,
        long projectId,
        String project,
        String flow,
        String name,
        Definition definition,
        @Nullable String calendar,
        boolean paused,
        boolean lacksCalendar,
        @Nullable String unfit,
        @Nullable String broken,
        @Nullable Instant barredAt,
        Status status,
        Instant accountedUntil,
        @Nullable Instant lastDue,
        @Nullable Instant wakeAt)
        implements Culprit.Row {
    private static final Write BREAK = Culprit.removal(
            "schedule", "status = 'BROKEN', broken = aside.reason, wake_at = null", "schedule.id = aside.id");

    static Culprit culprit(long id) {
        return new Culprit(Culprit.Kind.SCHEDULE, id, BREAK);
    }

    @Override
    public Culprit culprit() {
        return culprit(id);
    }

    static ScheduleRow first(long id, Project project, String name, Definition definition) {
        return new ScheduleRow(
                id,
                project.id(),
                project.name(),
                definition.run().flow(),
                name,
                definition,
                definition.timing().calendar(),
                project.awaitsCutOver(),
                false,
                null,
                null,
                null,
                Status.ACTIVE,
                definition.catchesUpAll() ? Instant.EPOCH : definition.timedAt(),
                null,
                null);
    }

    /** Such as {@code schedule 'noon' of flow 'sales'}. */
    String title() {
        return "schedule '%s' of flow '%s'".formatted(name, flow);
    }
}
