package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.admission.FlowId;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.timetable.WorkCalendar;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.calendar.CalendarUsers;
import dev.sluice.scheduler.calendar.Calendars;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.SchedulerSettings;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.rows.Rows;
import dev.sluice.scheduler.submit.RunRequests;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The schedules' part in the loop. It remembers only when the first of them wakes, so idle schedules cost nothing and a
 * new leader has none to read.
 */
final class Schedules implements CalendarUsers {
    private static final int PER_TURN = 500;
    private static final Duration LONGEST_TURN = Duration.ofMillis(250);

    @Component
    record Parts(
            ScheduleStore store,
            Calendars calendars,
            Catalog catalog,
            RunRequests requests,
            SchedulerSettings settings,
            Rows rows,
            Owners owners,
            AuditTrail audit,
            ScheduleMetrics metrics)
            implements Duty.Factory {

        @Override
        public Duty begin(Term term, Instant now) {
            return new Schedules(term, this, now);
        }
    }

    private final Term term;
    private final Parts parts;
    private final OpenSchedules open;
    private final Attendance attendance;
    private final Stalled stalled;
    private final Firing firing;
    private final Ownership ownership;
    private final Editing editing;
    private final ProjectSync projects;

    /** No later than the first stored wake-up. */
    private @Nullable Instant alarm;

    private Schedules(Term term, Parts parts, Instant now) {
        this.term = term;
        this.parts = parts;
        this.open = new OpenSchedules(term, parts.store(), parts.calendars());
        this.attendance = new Attendance(term, parts.rows(), now);
        this.stalled = new Stalled(parts.store().stalled());
        this.firing = new Firing(term, parts, attendance, stalled);
        this.ownership = new Ownership(term, parts, open, firing);
        this.editing = new Editing(parts, open, firing, ownership);
        this.projects = new ProjectSync(term, parts, open, editing, ownership);
        this.alarm = now;
    }

    Editing editing() {
        return editing;
    }

    @Override
    public Optional<Instant> nextAlarm() {
        return stalled.hasReady() ? Optional.of(Instant.EPOCH) : Optional.ofNullable(alarm);
    }

    @Override
    public void act(Instant now) {
        attendance.attend(now);
        ownership.catchUp(now);
        projects.catchUp(now);
        if (stalled.hasReady()) {
            // Opening one that waited is enough: closing gives it a wake-up again.
            parts.store().withIds(stalled.takeReady(PER_TURN)).stream()
                    .flatMap(row -> open.open(row).stream())
                    .forEach(schedule -> firing.mend(schedule, now));
        }
        if (alarm != null && !alarm.isAfter(now)) {
            List<ScheduleRow> awake = parts.store().awake(now, PER_TURN);
            if (advance(awake, now) && awake.size() < PER_TURN) {
                alarm = parts.store().firstWakeAfter(now).orElse(null);
            }
        }
        rest(now);
    }

    @Override
    public void rest(Instant now) {
        open.close(now).forEach(row -> alarm = ObjectUtils.min(alarm, row.wakeAt()));
    }

    /** @return false if the turn's time ran out first */
    private boolean advance(List<ScheduleRow> rows, Instant now) {
        Map<Long, Project> known = parts.catalog()
                .projects(rows.stream().map(ScheduleRow::projectId).toList());
        long deadline = System.nanoTime() + LONGEST_TURN.toNanos();
        for (ScheduleRow row : rows) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            open.open(row).ifPresent(schedule -> firing.advance(schedule, known, now));
        }
        return true;
    }

    @Override
    public void observe(LiveRun run, Change change) {
        if (change.node().isRoot() && change.after().status().isFinal()) {
            term.afterCommit(() -> stalled.runEnded(FlowId.of(run.run())));
        }
    }

    @Override
    public void projectChanged(long project, Instant now) {
        projects.sync(project, now);
    }

    @Override
    public void restored(Instant now) {
        parts.store().unended().forEach(row -> open.open(row).ifPresent(schedule -> firing.giveUpOwed(schedule, now)));
    }

    @Override
    public void usersChanged(Set<String> users, Instant now) {
        ownership.reviewThoseOf(users, now);
    }

    @Override
    public void calendarSaved(String name, WorkCalendar calendar, Instant now) {
        if (open.calendar(name).equals(Optional.of(calendar))) {
            return;
        }
        List<Schedule> users = keepingTo(name);
        // Each has to have the old days in hand before they are replaced.
        users.forEach(schedule -> Breakage.guard(schedule, schedule::timetable));
        open.replaceCalendar(name, Optional.of(calendar));
        users.forEach(schedule -> firing.change(schedule, now, schedule::readCalendar));
    }

    @Override
    public void releaseCalendar(String name) {
        List<Schedule> users = keepingTo(name);
        if (!users.isEmpty()) {
            ScheduleRow first = users.get(0).stored();
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "Calendar '%s' is in use, by %s in project %s%s. Change or delete its schedules first."
                            .formatted(
                                    name,
                                    first.title(),
                                    first.project(),
                                    users.size() == 1 ? "" : " and " + (users.size() - 1) + " more"));
        }
        open.replaceCalendar(name, Optional.empty());
    }

    private List<Schedule> keepingTo(String calendar) {
        return open.select(parts.store().keepingTo(calendar), schedule -> calendar.equals(schedule.calendarName()));
    }
}
