package dev.sluice.scheduler.calendar;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.schedule.CalendarView;
import dev.sluice.flow.timetable.TimingException;
import dev.sluice.flow.timetable.WorkCalendar;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.loop.Write;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Changes take turns, because one batch cannot both save and delete a row. */
@Component
final class CalendarChanges {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,63}");
    private static final Write SAVE =
            Write.upsertInto("calendar", "name", "weekend, holidays, workdays, saved_by, saved_at");
    private static final Write DELETE = Write.deleteFrom("calendar", "name");

    private final RunLoop loop;
    private final Calendars calendars;

    CalendarChanges(RunLoop loop, Calendars calendars) {
        this.loop = loop;
        this.calendars = calendars;
    }

    synchronized CalendarView save(String name, Supplier<WorkCalendar> reading, String user) {
        if (!NAME.matcher(name).matches()) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "A calendar's name has up to 64 letters, digits, '.', '_' and '-', and starts with a letter or digit.");
        }
        WorkCalendar days = read(reading);
        return loop.call((term, now) -> {
            var saved = new CalendarView(
                    name, sorted(days.weekend()), sorted(days.holidays()), sorted(days.workdays()), user, now);
            term.duty(CalendarUsers.class).calendarSaved(name, days, now);
            term.write(SAVE, name, saved);
            return () -> saved;
        });
    }

    synchronized void delete(String name) {
        CalendarView present = calendars.view(name);
        loop.call((term, now) -> {
            term.duty(CalendarUsers.class).releaseCalendar(name);
            term.write(DELETE, name, Map.of("name", name));
            return () -> present;
        });
    }

    private static WorkCalendar read(Supplier<WorkCalendar> reading) {
        try {
            return reading.get();
        } catch (TimingException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "Nothing was saved, because " + e.getMessage());
        }
    }

    private static <T> List<T> sorted(Set<T> values) {
        return values.stream().sorted().toList();
    }
}
