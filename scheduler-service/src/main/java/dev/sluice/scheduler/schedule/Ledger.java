package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.schedule.LedgerEntry;
import dev.sluice.contracts.schedule.LedgerEntry.Outcome;
import dev.sluice.flow.timetable.Occurrences;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.scheduler.loop.Culprit;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.schedule.Schedule.Stop;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records what came of due times, and moves their schedule past them. */
final class Ledger {
    /** Counting takes a step for each due time, and the loop has other things to do. */
    static final int MOST_COUNTED = 1000;

    static final Write DELETE = new Write("""
            delete from schedule_ledger
            where schedule_id = any (array(select value::bigint from lead, json_array_elements_text(?::json)))""");
    private static final Write ADD = Write.insertInto("schedule_ledger", "");

    /** A {@link LedgerEntry} as it is stored. */
    record Row(
            long scheduleId,
            Instant due,
            Instant lastDue,
            @Nullable Integer count,
            @Nullable Instant date,
            Outcome outcome,
            @Nullable Long run,
            @Nullable String reason,
            Instant recordedAt)
            implements Culprit.Row {
        @Override
        public Culprit culprit() {
            return ScheduleRow.culprit(scheduleId);
        }
    }

    private final Term term;
    private final ScheduleMetrics metrics;

    Ledger(Term term, ScheduleMetrics metrics) {
        this.term = term;
        this.metrics = metrics;
    }

    void ran(Schedule schedule, RunDates dates, long run, Instant now) {
        add(schedule, new Row(schedule.id(), dates.due(), dates.due(), 1, dates.date(), Outcome.RAN, run, null, now));
    }

    void holidays(Schedule schedule, List<Instant> times, Instant now) {
        String reason = "not a working day in calendar '%s'".formatted(schedule.calendarName());
        Instant last = times.get(times.size() - 1);
        add(
                schedule,
                new Row(schedule.id(), times.get(0), last, times.size(), null, Outcome.HOLIDAY, null, reason, now));
    }

    /** One entry for them all, if there are any. */
    Optional<Row> notRun(Schedule schedule, Occurrences times, Stop why, Instant now) {
        RunDates first = times.first();
        RunDates last = first == null ? null : times.last();
        if (first == null || last == null) {
            return Optional.empty();
        }
        int counted = (int) times.countUpTo(MOST_COUNTED + 1);
        Integer count = counted > MOST_COUNTED ? null : counted;
        var row = new Row(
                schedule.id(), first.due(), last.due(), count, first.date(), why.outcome(), null, why.reason(), now);
        add(schedule, row);
        return Optional.of(row);
    }

    private void add(Schedule schedule, Row row) {
        term.write(ADD, List.of(row.scheduleId(), row.due()), row);
        schedule.recorded(row.lastDue());
        Instant timedAt = schedule.definition().timedAt();
        term.afterCommit(() -> metrics.recorded(row, timedAt));
    }
}
