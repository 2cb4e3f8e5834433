package dev.sluice.flow.wait;

import dev.sluice.flow.engine.Status;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Whether another flow has done its work for a run's period. Its schedules say which runs there have to be, so that
 * one which never started is missed. Of several runs for one date, the last counts.
 */
public final class Periods {
    private static final int MOST_RUNS = 50_000;
    private static final int MOST_NAMED = 6;

    /** Two times on the same date, each in its own zone, are never further apart. */
    private static final Duration SAME_DATE = Duration.ofHours(51);

    /** A run of the other flow. */
    public record OtherRun(long id, @Nullable Long scheduleId, RunDates dates, Status status) {}

    /** The other flow's runs, in the order in which they were last started or resumed. */
    public interface History {
        /** Both ends are included. */
        List<OtherRun> dated(Instant first, Instant last);

        /** Those with an interval that has some time in common with this one. */
        List<OtherRun> overlapping(Instant start, Instant end);
    }

    /** @param words what is lacking or, once it is met, what met it */
    public record Verdict(boolean met, String words) {}

    private record Owed(long schedule, Instant date) {}

    private final RunDates own;
    private final Map<Long, Timetable> schedules;
    private final History history;

    /** @param schedules the other flow's, by id */
    public Periods(RunDates own, Map<Long, Timetable> schedules, History history) {
        this.own = own;
        this.schedules = schedules;
        this.history = history;
    }

    /** False if the other run can make no difference to this one's wait, however they are matched. */
    public static boolean mayMatch(RunDates own, RunDates other) {
        return !other.intervalStart().minus(SAME_DATE).isAfter(ObjectUtils.max(own.date(), own.intervalEnd()))
                && !ObjectUtils.max(other.date(), other.intervalEnd())
                        .plus(SAME_DATE)
                        .isBefore(ObjectUtils.min(own.date(), own.intervalStart()));
    }

    /** Its runs that overlap this run's interval and are due no later. */
    public Verdict byInterval() {
        Instant start = own.intervalStart();
        Instant end = own.intervalEnd();
        if (!hasInterval(own)) {
            return lacking("this run has no interval, as its flow has no schedule or it was started with no date."
                    + " Fix: give the run a date, or write 'match: date'.");
        }
        if (schedules.isEmpty()) {
            return covering(start, end);
        }
        List<Owed> owed = owed(timetable -> timetable
                .endingAfter(start)
                .dueBy(own.due())
                .oldestFirst()
                .takeWhile(run -> run.intervalStart().isBefore(end)));
        return owed.isEmpty()
                ? lacking("none of its runs overlaps %s and is due by %s, so this will not pass."
                                .formatted(span(start, end), inWords(own.due()))
                        + " Fix: compare the two schedules, or write 'match: date'.")
                : judge(owed);
    }

    /** Its runs with the same {@code run.date}, each in its own zone. */
    public Verdict byDate() {
        LocalDate day = dayOf(own);
        List<Owed> owed = owed(timetable -> timetable
                .dated(
                        startOf(day, timetable.zone()),
                        startOf(day.plusDays(1), timetable.zone()).minusNanos(1))
                .oldestFirst());
        if (!owed.isEmpty()) {
            return judge(owed);
        }
        // Runs that took their intervals from some schedule each count. Those with none stand in for each other.
        var latest = new LinkedHashMap<Object, OtherRun>();
        for (OtherRun run :
                history.dated(own.date().minus(SAME_DATE), own.date().plus(SAME_DATE))) {
            if (dayOf(run.dates()).equals(day)) {
                latest.put(hasInterval(run.dates()) ? run.dates().date() : day, run);
            }
        }
        return latest.isEmpty() ? lacking("it has no run for " + day) : tally(latest.values(), List.of());
    }

    /** With no schedule to go by, its runs' intervals have to leave no gap. */
    private Verdict covering(Instant start, Instant end) {
        var latest = new TreeMap<Instant, OtherRun>();
        history.overlapping(start, end).forEach(run -> latest.put(run.dates().intervalStart(), run));
        if (latest.isEmpty()) {
            return lacking("it has no schedule, and no run for " + span(start, end));
        }
        var gaps = new ArrayList<String>();
        Instant covered = start;
        for (OtherRun run : latest.values()) {
            if (run.dates().intervalStart().isAfter(covered)) {
                gaps.add(span(covered, run.dates().intervalStart()));
            }
            covered = ObjectUtils.max(covered, run.dates().intervalEnd());
        }
        if (covered.isBefore(end)) {
            gaps.add(span(covered, end));
        }
        return tally(latest.values(), gaps);
    }

    private List<Owed> owed(Function<Timetable, Stream<RunDates>> runsOf) {
        return schedules.entrySet().stream()
                .flatMap(schedule -> runsOf.apply(schedule.getValue())
                        .limit(MOST_RUNS + 1)
                        .map(run -> new Owed(schedule.getKey(), run.date())))
                .sorted(Comparator.comparing(Owed::date))
                .toList();
    }

    private Verdict judge(List<Owed> owed) {
        if (owed.size() > MOST_RUNS) {
            return lacking("more than %d of its runs match, which is the limit".formatted(MOST_RUNS));
        }
        var latest = new HashMap<Owed, OtherRun>();
        for (OtherRun run :
                history.dated(owed.get(0).date(), owed.get(owed.size() - 1).date())) {
            // A run by hand, or of a schedule that is gone, stands in for that of any schedule.
            Long schedule = run.scheduleId();
            Collection<Long> countsFor =
                    schedule != null && schedules.containsKey(schedule) ? List.of(schedule) : schedules.keySet();
            countsFor.forEach(id -> latest.put(new Owed(id, run.dates().date()), run));
        }
        var found = new ArrayList<OtherRun>();
        var missing = new ArrayList<String>();
        for (Owed one : owed) {
            Optional.ofNullable(latest.get(one)).ifPresentOrElse(found::add, () -> missing.add(inWords(one.date())));
        }
        return tally(found, missing);
    }

    private Verdict tally(Collection<OtherRun> runs, List<String> missing) {
        long succeeded = runs.stream().filter(run -> run.status().isGood()).count();
        int all = runs.size() + missing.size();
        if (succeeded == all) {
            return new Verdict(
                    true,
                    all == 1
                            ? "run %d has succeeded"
                                    .formatted(runs.iterator().next().id())
                            : "all %d runs have succeeded".formatted(all));
        }
        return lacking("%d of %d runs have succeeded".formatted(succeeded, all)
                + list(
                        "failed",
                        runs.stream()
                                .filter(run -> run.status().isBad())
                                .map(this::name)
                                .toList())
                + list("missing", missing)
                + list(
                        "unfinished",
                        runs.stream()
                                .filter(run -> !run.status().isFinal())
                                .map(this::name)
                                .toList()));
    }

    private static String list(String title, List<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        int unnamed = names.size() - MOST_NAMED;
        return "; " + title + ": " + String.join(", ", unnamed > 0 ? names.subList(0, MOST_NAMED) : names)
                + (unnamed > 0 ? " and " + unnamed + " more" : "");
    }

    private String name(OtherRun run) {
        return "%s (run %d)".formatted(inWords(run.dates().date()), run.id());
    }

    private String span(Instant start, Instant end) {
        return inWords(start) + " to " + inWords(end);
    }

    private String inWords(Instant time) {
        return Dates.inWords(time, own.zone());
    }

    private static boolean hasInterval(RunDates dates) {
        return dates.intervalStart().isBefore(dates.intervalEnd());
    }

    private static LocalDate dayOf(RunDates dates) {
        return LocalDate.ofInstant(dates.date(), dates.zone());
    }

    private static Instant startOf(LocalDate day, ZoneId zone) {
        return day.atStartOfDay(zone).toInstant();
    }

    private static Verdict lacking(String words) {
        return new Verdict(false, words);
    }
}
