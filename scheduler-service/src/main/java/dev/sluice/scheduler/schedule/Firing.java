package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.schedule.LedgerEntry.Outcome;
import dev.sluice.flow.admission.FlowId;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.flow.timetable.Occurrences;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.alert.Alerts;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.schedule.Schedule.Stop;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;

/** Takes a schedule past its due times: each gets a run, or an entry that says why not. */
final class Firing {
    /** How many unfinished runs a schedule may have before its catch-up waits. */
    private static final int CATCH_UP_AHEAD = 16;

    private static final Stop MISSED = new Stop(Outcome.MISSED, "no scheduler was up");
    private static final Stop RESTORED =
            new Stop(Outcome.MISSED, "Sluice was restored from a backup, and it may have run since");
    private static final Stop REPLACED = new Stop(Outcome.REFUSED, "the schedule was changed before it had caught up");

    private final Term term;
    private final Schedules.Parts parts;
    private final Attendance attendance;
    private final Stalled stalled;
    private final Ledger ledger;

    Firing(Term term, Schedules.Parts parts, Attendance attendance, Stalled stalled) {
        this.term = term;
        this.parts = parts;
        this.attendance = attendance;
        this.stalled = stalled;
        this.ledger = new Ledger(term, parts.metrics());
    }

    /** Starts at most one run, so that a schedule that is far behind holds up no other. */
    void advance(Schedule schedule, Map<Long, Project> projectsRead, Instant now) {
        Breakage.guard(schedule, () -> {
            boolean mayRun = !schedule.isHeld() && passOver(schedule, now);
            if (mayRun) {
                Optional.ofNullable(schedule.owed(now).first())
                        .ifPresent(dates -> start(schedule, projectsRead, dates, now));
            }
            return schedule;
        });
    }

    /**
     * Edits a schedule, having settled what was due until now as it was. Only one that catches up on all its due times
     * is left owing any.
     */
    void change(Schedule schedule, Instant now, Runnable edit) {
        attendance.attend(now);
        Definition before = schedule.definition();
        if (!before.catchesUpAll()) {
            advance(schedule, Map.of(), now);
        }
        Optional<Occurrences> owed = Breakage.guard(schedule, () -> schedule.owed(now));
        Optional<Stop> stop = schedule.stop();
        edit.run();
        Definition after = schedule.definition();
        boolean reachesBack = after.isTimedLike(before) || after.timing().start() != null;
        if (!after.catchesUpAll() || !reachesBack) {
            owed.ifPresent(times ->
                    ledger.notRun(schedule, times, stop.or(schedule::stop).orElse(REPLACED), now));
            schedule.oweNothingUpTo(now);
        }
    }

    /** After a restore. One that is paused starts nothing by itself, and keeps its position. */
    void giveUpOwed(Schedule schedule, Instant now) {
        if (!schedule.isPaused()) {
            giveUp(schedule, now, RESTORED, now);
        }
    }

    void giveUp(Schedule schedule, Instant until, Stop why, Instant now) {
        Breakage.guard(schedule, () -> ledger.notRun(schedule, schedule.owed(until), why, now));
        schedule.oweNothingUpTo(until);
    }

    /** Lets a broken schedule go on if its times can be computed again. */
    void mend(Schedule schedule, Instant now) {
        if (schedule.isBroken()
                && !term.isSetAside(schedule.stored().culprit())
                && Breakage.guard(schedule, schedule::timetable).isPresent()) {
            change(schedule, now, schedule::readCalendar);
        }
    }

    /** Records the due times that are to get no run, and returns whether the next may have one. */
    private boolean passOver(Schedule schedule, Instant now) {
        if (!passHolidays(schedule, now)) {
            return false;
        }
        Optional<Stop> stop = schedule.stop();
        if (stop.isPresent()) {
            ledger.notRun(schedule, schedule.owed(now), stop.get(), now);
            return false;
        }
        Optional<Ledger.Row> missed = attendance
                .backlogOf(schedule)
                .flatMap(backlog -> ledger.notRun(schedule, backlog.missed(), MISSED, now));
        missed.ifPresent(entry -> alert(schedule, entry));
        // Holidays may lie between the last that was missed and the one that runs.
        return missed.isEmpty() || passHolidays(schedule, now);
    }

    /** @return false if there may be more */
    private boolean passHolidays(Schedule schedule, Instant now) {
        if (schedule.calendarName() == null) {
            return true;
        }
        Instant from = schedule.accountedUntil();
        Instant until = ObjectUtils.min(now, schedule.timetable().nextDueAfter(from));
        List<Instant> holidays = schedule.timetable()
                .holidays(from, until)
                .limit(Ledger.MOST_COUNTED)
                .toList();
        if (!holidays.isEmpty()) {
            ledger.holidays(schedule, holidays, now);
        }
        return holidays.size() < Ledger.MOST_COUNTED;
    }

    private void start(Schedule schedule, Map<Long, Project> projectsRead, RunDates dates, Instant now) {
        Definition definition = schedule.definition();
        boolean catchingUp =
                attendance.wasAwayAt(dates.due()) || (definition.catchesUpAll() && isPast(definition, dates, now));
        boolean mayWait = catchingUp && definition.catchesUpAll();
        if (mayWait && parts.store().unfinishedRuns(schedule.stored()) >= CATCH_UP_AHEAD) {
            waitForRuns(schedule);
            return;
        }
        var origin = new Origin(catchingUp ? RunKind.CATCH_UP : RunKind.SCHEDULE, schedule.id(), null);
        try {
            Project project = Objects.requireNonNullElseGet(
                    projectsRead.get(schedule.stored().projectId()),
                    () -> parts.catalog().project(schedule.stored().project()));
            var submission = parts.requests().check(project, definition.run(), definition.owner(), origin, dates);
            ledger.ran(schedule, dates, term.submit(submission, now).id(), now);
        } catch (ApiException refusal) {
            if (mayWait && refusal.code() == ErrorCode.ALREADY_RUNNING) {
                waitForRuns(schedule);
            } else {
                // Whatever else is due by now would be refused alike.
                ledger.notRun(schedule, schedule.owed(now), new Stop(outcomeOf(refusal), refusal.detail()), now);
            }
        }
    }

    private static boolean isPast(Definition definition, RunDates dates, Instant now) {
        return dates.due().isBefore(ObjectUtils.max(definition.timedAt(), now.minus(Timetable.SHORT_OUTAGE)));
    }

    private void waitForRuns(Schedule schedule) {
        schedule.waitForRuns();
        stalled.waitForRunOf(
                new FlowId(schedule.stored().projectId(), schedule.stored().flow()), schedule.id());
    }

    private static Outcome outcomeOf(ApiException refusal) {
        return switch (refusal.code()) {
            case ALREADY_RUNNING -> Outcome.OVERLAP;
            case FLOW_LOCKED -> Outcome.LOCKED;
            default -> Outcome.REFUSED;
        };
    }

    private void alert(Schedule schedule, Ledger.Row missed) {
        ScheduleRow row = schedule.stored();
        ZoneId zone = schedule.timetable().zone();
        String times = Dates.inWords(missed.due(), zone)
                + (missed.due().equals(missed.lastDue()) ? "" : " to " + Dates.inWords(missed.lastDue(), zone));
        term.duty(Alerts.class)
                .scheduleMissed(
                        row.projectId(),
                        row.flow(),
                        row.name(),
                        "No scheduler was up, so there is no run for %s.".formatted(times),
                        Objects.requireNonNullElse(schedule.definition().run().notifications(), Notifications.DEFAULT));
    }
}
