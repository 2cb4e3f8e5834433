package dev.sluice.flow.timetable;

import dev.sluice.flow.timetable.Timing.CatchUp;
import dev.sluice.flow.timetable.Timing.DateIs;
import dev.sluice.flow.timetable.Timing.OnHoliday;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * When one schedule is due, and which period each run is for. Due times strictly increase, and each interval begins
 * where the one before it ended. It is immutable and small, and may be shared between threads.
 */
public final class Timetable {

    /** An outage no longer than this makes runs late, never missed. */
    public static final Duration SHORT_OUTAGE = Duration.ofMinutes(5);

    private final Timing timing;
    private final Intervals intervals;
    /** Its start, or else when it was made. */
    private final Instant begins;
    /** The tick that ends the first interval. */
    private final Instant firstTick;
    /** The first tick that is past the schedule's end. */
    private final Instant stop;

    private Timetable(Timing timing, Intervals intervals, Instant begins) {
        this.timing = timing;
        this.intervals = intervals;
        ZoneId zone = intervals.zone();
        this.begins = begins;
        if (timing.start() == null) {
            firstTick = intervals.dueAfter(begins);
        } else {
            firstTick = startIsADate(timing) ? intervals.datedFrom(begins) : intervals.after(begins.minusNanos(1));
        }
        stop = ObjectUtils.min(
                Dates.END_OF_TIME,
                timing.end() == null
                        ? null
                        : intervals.datedFrom(Dates.last(timing.end(), zone).plusNanos(1)),
                timing.endDue() == null ? null : intervals.dueAfter(Dates.last(timing.endDue(), zone)));
        if (!firstTick.isBefore(stop)) {
            throw neverFires();
        }
    }

    /**
     * The same arguments always give the same timetable, so keep {@code made} with the schedule.
     *
     * @param made when the schedule was made: with no {@code start}, it is first due at its next time after this
     * @param calendar the one that the timing names; with null, every day is a working day
     * @throws TimingException if any part is wrong, or it would never be due
     */
    public static Timetable of(Timing timing, ZoneId defaultZone, Instant made, @Nullable WorkCalendar calendar) {
        ZoneId zone = timing.timezone() == null ? defaultZone : Dates.zone(timing.timezone());
        Instant start = timing.start() == null ? null : Dates.first(timing.start(), zone);
        Ticks all = ticks(timing, start == null ? made.truncatedTo(ChronoUnit.SECONDS) : start, zone);
        Ticks ticks = calendar == null
                ? all
                : new WorkingTicks(all, calendar, Objects.requireNonNullElse(timing.onHoliday(), OnHoliday.SKIP), zone);
        DateIs dateIs = Objects.requireNonNullElse(timing.date(), DateIs.INTERVAL_START);
        Instant origin =
                start != null && dateIs == DateIs.INTERVAL_START && startIsADate(timing) ? all.from(start) : null;
        return new Timetable(timing, new Intervals(ticks, dateIs, zone, origin), start == null ? made : start);
    }

    public ZoneId zone() {
        return intervals.zone();
    }

    public CatchUp catchUp() {
        return Objects.requireNonNullElse(timing.catchup(), CatchUp.LATEST);
    }

    /** Every occurrence from the first to the last. */
    public Occurrences occurrences() {
        return new Occurrences(intervals, firstTick, stop, stop);
    }

    public RunDates first() {
        return Objects.requireNonNull(occurrences().first());
    }

    /** The first occurrence that is due later than the time, if there is one. */
    public @Nullable RunDates nextAfter(Instant time) {
        return occurrences().dueAfter(time).first();
    }

    /** Only the due time of {@link #nextAfter}, which is cheaper. */
    public @Nullable Instant nextDueAfter(Instant time) {
        Instant tick = ObjectUtils.max(firstTick, intervals.dueAfter(time));
        return tick.isBefore(stop) ? intervals.due(tick) : null;
    }

    /**
     * The occurrences whose logical date is in the range, both ends included. A schedule with no {@code start} reaches
     * back before it was made.
     */
    public Occurrences dated(Instant first, Instant last) {
        return new Occurrences(intervals, earliestTick(), stop, stop).dated(first, last);
    }

    /** The occurrences whose interval ends later than the time. They reach back as far as those of {@link #dated}. */
    public Occurrences endingAfter(Instant time) {
        return new Occurrences(intervals, ObjectUtils.max(earliestTick(), intervals.after(time)), stop, stop);
    }

    private Instant earliestTick() {
        return timing.start() == null ? Instant.EPOCH : firstTick;
    }

    /** The times later than {@code after}, up to and including {@code until}, that the calendar leaves with no run. */
    public Stream<Instant> holidays(Instant after, Instant until) {
        if (!(intervals.ticks() instanceof WorkingTicks working)) {
            return Stream.empty();
        }
        Instant from = ObjectUtils.max(after, begins);
        Instant end = ObjectUtils.min(until, stop.equals(Dates.END_OF_TIME) ? null : working.before(stop));
        return Stream.iterate(
                        working.all().after(from), tick -> tick != null && !tick.isAfter(end), working.all()::after)
                .filter(tick -> !working.hasRun(tick));
    }

    /**
     * Decides what a scheduler that has just taken the lead does with the due times that have passed. Those that pass
     * while it leads always run, however late.
     *
     * @param accountedUntil every due time up to this one has had its run or its record
     * @param awaySince when a scheduler was last known to lead
     * @param back when this one took the lead
     */
    public Backlog backlog(Instant accountedUntil, Instant awaySince, Instant back) {
        Occurrences passed = occurrences().dueAfter(accountedUntil).dueBy(back);
        boolean longOutage = Duration.between(awaySince, back).compareTo(SHORT_OUTAGE) > 0;
        RunDates latest = longOutage && catchUp() != CatchUp.ALL ? passed.last() : null;
        Instant missedUntil = accountedUntil;
        if (latest != null) {
            boolean onlyJustDue = !latest.due().plus(SHORT_OUTAGE).isBefore(back);
            boolean runs = catchUp() == CatchUp.LATEST || timing.at() != null || onlyJustDue;
            missedUntil = runs ? latest.due().minusNanos(1) : latest.due();
        }
        return new Backlog(passed.dueBy(missedUntil), passed.dueAfter(missedUntil), longOutage);
    }

    /**
     * The dates of a run that a person starts now for a date. If the schedule has a run on that date, these are its
     * date and interval (the first, if the date is a whole day). If not, the interval is the last that had ended by then.
     *
     * @throws TimingException if the text is no date
     */
    public RunDates manualRun(String dateText, Instant now) {
        Instant date = Dates.first(dateText, zone());
        var unbounded = new Occurrences(
                new Intervals(intervals.ticks(), intervals.dateIs(), zone(), null),
                Instant.EPOCH,
                Dates.END_OF_TIME,
                Dates.END_OF_TIME);
        RunDates own = ObjectUtils.firstNonNull(
                dated(date, Dates.last(dateText, zone())).first(),
                unbounded.dated(date, Dates.last(dateText, zone())).first());
        RunDates like = own != null ? own : unbounded.dueBy(date).last();
        return like == null
                ? RunDates.of(date, now, zone())
                : new RunDates(
                        own != null ? own.date() : date, like.intervalStart(), like.intervalEnd(), now, zone(), null);
    }

    /** Such as {@code At 12:00 every day (Asia/Shanghai), from 2019-06-02}. */
    public String inWords() {
        return StringUtils.capitalize(intervals.ticks().inWords())
                + " (" + (timing.calendar() == null ? "" : "calendar " + timing.calendar() + ", ") + zone() + ")"
                + (timing.cron() == null || timing.start() == null
                        ? ""
                        : ", from " + timing.start().strip())
                + (timing.end() == null
                        ? ""
                        : ", for dates up to " + timing.end().strip())
                + (timing.endDue() == null ? "" : ", until " + timing.endDue().strip());
    }

    private static Ticks ticks(Timing timing, Instant anchor, ZoneId zone) {
        long given = Stream.of(timing.cron(), timing.every(), timing.period(), timing.at())
                .filter(Objects::nonNull)
                .count();
        if (given == 1 && timing.cron() != null) {
            return new CronTicks(Cron.parse(timing.cron()), zone);
        } else if (given == 1 && timing.every() != null) {
            return EvenTicks.every(timing.every(), anchor, zone);
        } else if (given == 1 && timing.period() != null) {
            return EvenTicks.period(timing.period(), anchor, zone);
        } else if (given == 1 && timing.at() != null) {
            return new OneTick(Dates.first(timing.at(), zone), zone);
        }
        throw new TimingException(
                given == 0
                        ? "the schedule does not say when it is due"
                        : "the schedule says when it is due in several ways",
                "give exactly one of cron, every, period and at");
    }

    /** For a period or a one-off, the start is a due time. */
    private static boolean startIsADate(Timing timing) {
        return timing.cron() != null || timing.every() != null;
    }

    private TimingException neverFires() {
        if (firstTick.isBefore(Dates.END_OF_TIME)) {
            return new TimingException.NeverDue(
                    "the schedule never fires, because it ends before its first run, which would be due at "
                            + Dates.inWords(intervals.due(firstTick), zone()),
                    "give it a later end, or an earlier start");
        }
        return new TimingException.NeverDue(
                "the schedule never fires, because no time after %s is %s"
                        .formatted(
                                timing.start() == null ? "now" : "its start",
                                Dates.quoted(intervals.ticks().inWords())),
                "choose a day that exists and is still to come"
                        + (intervals.ticks() instanceof WorkingTicks ? ", and that is a working day" : ""));
    }
}
