package dev.sluice.scheduler.schedule;

import dev.sluice.flow.timetable.WorkCalendar;
import dev.sluice.scheduler.calendar.Calendars;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The schedules and calendars that this turn of the loop works on, with the changes that are not stored yet. */
final class OpenSchedules {
    private static final Write SAVE = Write.upsertInto(
            "schedule",
            "id",
            "definition, calendar, paused, lacks_calendar, unfit, broken, barred_at, status,"
                    + " accounted_until, last_due, wake_at");
    private static final Write DELETE = new Write("""
            delete from schedule
            where id = any (array(select value::bigint from lead, json_array_elements_text(?::json)))""");

    private final Term term;
    private final ScheduleStore store;
    private final Calendars storedCalendars;
    private final Map<Long, Schedule> open = new LinkedHashMap<>();
    private final Set<Long> removed = new HashSet<>();
    private final Map<String, Optional<WorkCalendar>> calendars = new HashMap<>();

    OpenSchedules(Term term, ScheduleStore store, Calendars storedCalendars) {
        this.term = term;
        this.store = store;
        this.storedCalendars = storedCalendars;
    }

    /** Empty if it has been removed in this turn. */
    Optional<Schedule> open(ScheduleRow row) {
        return removed.contains(row.id())
                ? Optional.empty()
                : Optional.of(open.computeIfAbsent(row.id(), id -> new Schedule(row, this::calendar)));
    }

    /** What a query would find if this turn's changes were stored, given what it did find and what it asks for. */
    List<Schedule> select(List<ScheduleRow> found, Predicate<Schedule> wanted) {
        found.forEach(this::open);
        return open.values().stream().filter(wanted).toList();
    }

    Schedule create(Project project, String name, Definition definition) {
        var schedule = new Schedule(ScheduleRow.first(store.newId(), project, name, definition), this::calendar);
        schedule.readCalendar();
        open.put(schedule.id(), schedule);
        return schedule;
    }

    void remove(Schedule schedule) {
        open.remove(schedule.id());
        removed.add(schedule.id());
        term.write(DELETE, schedule.id(), schedule.id());
        term.write(Ledger.DELETE, schedule.id(), schedule.id());
    }

    Optional<WorkCalendar> calendar(String name) {
        return calendars.computeIfAbsent(name, storedCalendars::find);
    }

    void replaceCalendar(String name, Optional<WorkCalendar> calendar) {
        calendars.put(name, calendar);
    }

    /** Hands the changes to the batch, and returns the rows that they gave. */
    List<ScheduleRow> close(Instant now) {
        var changed = new ArrayList<ScheduleRow>();
        for (Schedule schedule : open.values()) {
            ScheduleRow row =
                    Breakage.guard(schedule, () -> schedule.toRow(now)).orElseGet(() -> schedule.toRow(now));
            if (!row.equals(schedule.stored())) {
                term.write(SAVE, row.id(), row);
                changed.add(row);
                schedule.setStored(row);
            }
        }
        open.clear();
        removed.clear();
        calendars.clear();
        return changed;
    }
}
