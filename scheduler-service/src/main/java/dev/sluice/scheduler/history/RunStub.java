package dev.sluice.scheduler.history;

import dev.sluice.flow.engine.Status;
import dev.sluice.flow.timetable.RunDates;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code run_stub}: what backfills, waits and {@code dependsOnPast} have to know of a run that was deleted.
 *
 * @param awaited for each of its jobs that has {@code dependsOnPast}, whether it was done
 */
public record RunStub(
        long id,
        long projectId,
        String flow,
        @Nullable Long scheduleId,
        @Nullable Long backfillId,
        Instant logicalDate,
        Instant intervalStart,
        Instant intervalEnd,
        Instant dueAt,
        ZoneId zone,
        Instant enteredAt,
        Instant endedAt,
        Status status,
        List<String> disabled,
        Map<String, Boolean> awaited) {

    public static RunStub of(RunRow run, Map<String, Boolean> awaited) {
        RunDates dates = run.dates();
        return new RunStub(
                run.id(),
                run.projectId(),
                run.flow(),
                run.scheduleId(),
                run.backfillId(),
                dates.date(),
                dates.intervalStart(),
                dates.intervalEnd(),
                dates.due(),
                dates.zone(),
                run.enteredAt(),
                Objects.requireNonNull(run.endedAt()),
                run.status(),
                // Only a backfill is ever asked what it left out.
                run.backfillId() == null ? List.of() : List.copyOf(run.options().disabled()),
                awaited);
    }
}
