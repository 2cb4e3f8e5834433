package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.project.Problem;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.TimingException;
import dev.sluice.flow.timetable.WorkCalendar;
import dev.sluice.platform.access.Reach;
import dev.sluice.scheduler.calendar.Calendars;
import dev.sluice.scheduler.loop.SchedulerSettings;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The stored schedules as others see them, on any instance and any thread. */
@Component
public final class ScheduleBook {
    private static final int MOST_WARNINGS = 100;

    /** @param timetable null if it is broken or its calendar is lacking, and then the view has the reason */
    public record Entry(ScheduleView view, @Nullable Timetable timetable) {}

    private final ScheduleStore store;
    private final Calendars calendars;
    private final Clock clock;
    private final ZoneId serverZone;

    ScheduleBook(ScheduleStore store, Calendars calendars, Clock clock, SchedulerSettings settings) {
        this.store = store;
        this.calendars = calendars;
        this.clock = clock;
        this.serverZone = settings.server().zone();
    }

    /** Oldest first. */
    public List<Entry> ofFlow(long project, String flow) {
        return store.ofFlow(project, flow).stream().map(reader()).toList();
    }

    /** Active ones, the next due first. */
    public List<ScheduleView> dueNext(Reach reach, int limit) {
        return store.dueNext(reach, limit).stream()
                .map(reader().andThen(Entry::view))
                .toList();
    }

    /** Those that are suspended or broken, oldest first. */
    public List<ScheduleView> troubled(Reach reach, int limit) {
        return store.troubled(reach, limit).stream()
                .map(reader().andThen(Entry::view))
                .toList();
    }

    /** One for each of a project's schedules that is suspended or broken. */
    public List<Problem> warnings(long project) {
        return store.troubled(project, MOST_WARNINGS).stream()
                .map(row -> new Problem(
                        Problem.Severity.WARNING,
                        "",
                        0,
                        "the %s is suspended, because %s"
                                .formatted(row.title(), new Schedule(row, calendars::find).trouble()),
                        "put that right and it goes on by itself, or change or remove the schedule"))
                .toList();
    }

    /** For one reply, in which each calendar is read once. */
    Function<ScheduleRow, Entry> reader() {
        var read = new HashMap<String, Optional<WorkCalendar>>();
        return row -> entry(new Schedule(row, name -> read.computeIfAbsent(name, calendars::find)));
    }

    private Entry entry(Schedule schedule) {
        ScheduleRow row = schedule.stored();
        Definition definition = row.definition();
        Timetable timetable = null;
        ScheduleView.Status status = row.status();
        try {
            timetable = schedule.timetable();
        } catch (TimingException | DateTimeException e) {
            // The leader finds out only when it is due.
            schedule.setBroken(Breakage.cause(e));
            status = ScheduleView.Status.BROKEN;
        }
        Instant after = schedule.stop().isPresent() && !schedule.isHeld()
                ? ObjectUtils.max(row.accountedUntil(), clock.instant())
                : row.accountedUntil();
        var view = new ScheduleView(
                row.id(),
                row.project(),
                row.projectId(),
                row.flow(),
                row.name(),
                definition.source(),
                definition.owner(),
                definition.timing(),
                timetable == null ? serverZone : timetable.zone(),
                timetable == null ? null : timetable.inWords(),
                definition.run(),
                status,
                row.paused(),
                schedule.trouble(),
                timetable == null || row.lacksCalendar() ? null : timetable.nextAfter(after),
                definition.timedAt());
        return new Entry(view, row.lacksCalendar() ? null : timetable);
    }
}
