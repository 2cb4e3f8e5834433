package dev.sluice.scheduler.backfill;

import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.backfill.BackfillPreview.Entry;
import dev.sluice.contracts.backfill.BackfillPreview.Existing;
import dev.sluice.contracts.backfill.BackfillRequest.Reprocess;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Decides which dates get a run, by the runs that they have had: all but those of the flow's other schedules. One
 * that was renamed or made again is no other, so the runs of a schedule that is gone count. A run of
 * a partial backfill counts only if it left out no job that is now to run.
 */
@Component
final class PastRuns {

    /** How many dates to ask about at once. */
    static final int MOST_DATES = 1_000;

    private static final String LATEST_FOR_EACH_DATE = """
            select distinct on (logical_date) logical_date, id, status from run_or_stub run
            where project_id = ? and flow = ?
              and (schedule_id = ? or not exists (select from schedule where schedule.id = run.schedule_id))
              and logical_date = any (?::timestamptz[])
              and (ended_at is null or backfill_id is null or disabled <@ ?::jsonb)
            order by logical_date, ended_at desc nulls first, id desc
            """;

    private record Found(Instant logicalDate, long id, Status status) {}

    private final Rows rows;

    PastRuns(Rows rows) {
        this.rows = rows;
    }

    /** @param live runs that the database may not have yet */
    List<Entry> judge(BackfillPlan plan, RunRequest run, List<RunDates> dates, Stream<RunRow> live) {
        List<Found> stored = rows.list(
                Found.class,
                LATEST_FOR_EACH_DATE,
                plan.projectId(),
                run.flow(),
                plan.scheduleId(),
                dates.stream().map(some -> some.date().toString()).toArray(String[]::new),
                rows.toJson(Objects.requireNonNullElse(run.disabled(), List.of())));
        Map<Instant, Existing> existing = new HashMap<>(stored.stream()
                .collect(toMap(Found::logicalDate, found -> new Existing(found.id(), found.status()))));
        live.filter(row -> !row.status().isFinal() && counts(row, plan))
                .forEach(row -> existing.put(row.logicalDate(), new Existing(row.id(), row.status())));
        return dates.stream()
                .map(some -> {
                    Existing had = existing.get(some.date());
                    return new Entry(some, getsRun(had, plan.request().reprocess()), had);
                })
                .toList();
    }

    private static boolean counts(RunRow row, BackfillPlan plan) {
        Long schedule = row.scheduleId();
        return row.projectId() == plan.projectId()
                && row.flow().equals(plan.run().flow())
                && (schedule == null || schedule == plan.scheduleId());
    }

    private static boolean getsRun(@Nullable Existing had, Reprocess reprocess) {
        return had == null
                || switch (reprocess) {
                    case NONE -> false;
                    case FAILED -> had.status().isBad();
                    case ALL -> had.status().isFinal();
                };
    }
}
