package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.schedule.LedgerEntry.Outcome;
import dev.sluice.contracts.schedule.ScheduleView.Status;
import dev.sluice.flow.timetable.Occurrences;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.WorkCalendar;
import dev.sluice.scheduler.access.Owners;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** A working copy of one schedule. It knows where it stands, and does nothing outside itself. */
final class Schedule {
    /** Due times that start no run are recorded no more often than this, so that frequent ones share an entry. */
    private static final Duration QUIET = Duration.ofMinutes(15);

    /** Why due times get no run. */
    record Stop(Outcome outcome, String reason) {}

    private final Function<String, Optional<WorkCalendar>> calendars;

    private ScheduleRow stored;
    private Definition definition;
    private boolean paused;
    private boolean lacksCalendar;
    private @Nullable String unfit;
    private @Nullable String broken;
    private @Nullable Instant barredAt;
    private Instant accountedUntil;
    private @Nullable Instant lastDue;

    private @Nullable Timetable timetable;
    private boolean waitsForRuns;

    Schedule(ScheduleRow stored, Function<String, Optional<WorkCalendar>> calendars) {
        this.stored = stored;
        this.calendars = calendars;
        this.definition = stored.definition();
        this.paused = stored.paused();
        this.lacksCalendar = stored.lacksCalendar();
        this.unfit = stored.unfit();
        this.broken = stored.broken();
        this.barredAt = stored.barredAt();
        this.accountedUntil = stored.accountedUntil();
        this.lastDue = stored.lastDue();
    }

    /** As it was read, until the end of the turn; then as it was written. */
    ScheduleRow stored() {
        return stored;
    }

    void setStored(ScheduleRow row) {
        stored = row;
    }

    long id() {
        return stored.id();
    }

    Definition definition() {
        return definition;
    }

    Instant accountedUntil() {
        return accountedUntil;
    }

    boolean isPaused() {
        return paused;
    }

    @Nullable
    String unfit() {
        return unfit;
    }

    /** While its calendar is lacking, every day counts, so that the ledger can say what was not run. */
    Timetable timetable() {
        if (timetable == null) {
            timetable = definition.timetable(calendar().orElse(null));
        }
        return timetable;
    }

    /** The due times that have come and are not in the ledger. */
    Occurrences owed(Instant now) {
        return timetable().occurrences().dueAfter(accountedUntil).dueBy(now);
    }

    /** Why it is broken or suspended. */
    @Nullable
    String trouble() {
        String noCalendar = lacksCalendar ? "there is no calendar '%s'".formatted(calendarName()) : null;
        String barred = isBarred() ? Owners.lacks(definition.owner(), Permission.SCHEDULE) : null;
        return ObjectUtils.firstNonNull(broken, barred, unfit, noCalendar);
    }

    Optional<Stop> stop() {
        return paused
                ? Optional.of(new Stop(Outcome.PAUSED, "the schedule was paused"))
                : Optional.ofNullable(trouble()).map(reason -> new Stop(Outcome.SUSPENDED, reason));
    }

    /** Whether its due times are left to pile up, to be run when it goes on. */
    boolean isHeld() {
        return definition.catchesUpAll() && stop().isPresent();
    }

    void recorded(Instant due) {
        accountedUntil = due;
        lastDue = due;
    }

    void oweNothingUpTo(Instant time) {
        accountedUntil = ObjectUtils.max(accountedUntil, time);
    }

    void setPaused(boolean paused) {
        this.paused = paused;
    }

    void setUnfit(@Nullable String reason) {
        unfit = reason;
    }

    boolean isBarred() {
        return barredAt != null;
    }

    void setBarredAt(@Nullable Instant time) {
        barredAt = time;
    }

    boolean isBroken() {
        return broken != null;
    }

    void setBroken(String cause) {
        broken = cause;
    }

    void waitForRuns() {
        waitsForRuns = true;
    }

    /** New times are owed from the last entry of the ledger on. */
    void define(Definition next) {
        if (next.isTimedLike(definition)) {
            definition = next.atTheTimesOf(definition);
        } else {
            definition = next;
            accountedUntil = lastDue == null ? Instant.EPOCH : lastDue;
            readCalendar();
        }
    }

    void readCalendar() {
        lacksCalendar = calendarName() != null && calendar().isEmpty();
        timetable = null;
        broken = null;
    }

    @Nullable
    String calendarName() {
        return definition.timing().calendar();
    }

    /** @throws RuntimeException if it is not yet known to be broken, and its next due time cannot be computed */
    ScheduleRow toRow(Instant now) {
        Instant nextDue = broken == null ? timetable().nextDueAfter(accountedUntil) : null;
        return new ScheduleRow(
                stored.id(),
                stored.projectId(),
                stored.project(),
                stored.flow(),
                stored.name(),
                definition,
                calendarName(),
                paused,
                lacksCalendar,
                unfit,
                broken,
                barredAt,
                status(nextDue),
                accountedUntil,
                lastDue,
                // One that is behind takes its turn after the others that are due.
                nextDue == null || isHeld() || waitsForRuns ? null : ObjectUtils.max(wakeAt(nextDue), now));
    }

    private Instant wakeAt(Instant nextDue) {
        Instant next = timetable().holidays(accountedUntil, nextDue).findFirst().orElse(nextDue);
        // The first due time that an owner's loss of rights costs is recorded at once.
        boolean justBarred = barredAt != null && !accountedUntil.isAfter(barredAt);
        Instant quietly = lastDue == null || justBarred ? next : ObjectUtils.max(next, lastDue.plus(QUIET));
        return stop().isPresent() ? quietly : ObjectUtils.min(quietly, nextDue);
    }

    private Status status(@Nullable Instant nextDue) {
        if (trouble() != null) {
            return broken == null ? Status.SUSPENDED : Status.BROKEN;
        }
        if (nextDue == null) {
            return Status.ENDED;
        }
        return paused ? Status.PAUSED : Status.ACTIVE;
    }

    private Optional<WorkCalendar> calendar() {
        return Optional.ofNullable(calendarName()).flatMap(calendars);
    }
}
