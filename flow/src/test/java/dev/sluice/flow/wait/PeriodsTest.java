package dev.sluice.flow.wait;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.Status;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.flow.timetable.Timetable;
import dev.sluice.flow.timetable.Timing;
import dev.sluice.flow.wait.Periods.OtherRun;
import dev.sluice.flow.wait.Periods.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PeriodsTest implements Periods.History {
    private static final Timetable HOURLY = cron("0 * * * *", "UTC");
    private static final Timetable DAILY = cron("0 0 * * *", "UTC");
    private static final Instant DAY = Instant.parse("2026-06-02T00:00:00Z");

    private final List<OtherRun> runs = new ArrayList<>();

    @Override
    public List<OtherRun> dated(Instant first, Instant last) {
        return runs.stream()
                .filter(run -> !run.dates().date().isBefore(first)
                        && !run.dates().date().isAfter(last))
                .toList();
    }

    @Override
    public List<OtherRun> overlapping(Instant start, Instant end) {
        return runs.stream()
                .filter(run -> run.dates().intervalEnd().isAfter(start)
                        && run.dates().intervalStart().isBefore(end))
                .toList();
    }

    @Test
    void aDayNeedsEachOfItsHoursAndTheLastRunForAnHourCounts() {
        for (int hour = -1; hour <= 24; hour++) {
            if (hour != 5) {
                ran(1L, HOURLY, hour, hour == 3 ? Status.FAILED : hour == 23 ? Status.RUNNING : Status.SUCCEEDED);
            }
        }
        var periods = new Periods(runAt(DAILY, 0), Map.of(1L, HOURLY), this);
        assertThat(periods.byInterval())
                .isEqualTo(new Verdict(
                        false,
                        "21 of 24 runs have succeeded; failed: 2026-06-02 03:00 (run 5); missing: 2026-06-02 05:00;"
                                + " unfinished: 2026-06-02 23:00 (run 24)"));

        List.of(3, 5, 23).forEach(hour -> ran(null, HOURLY, hour, Status.SUCCEEDED));
        assertThat(periods.byInterval()).isEqualTo(new Verdict(true, "all 24 runs have succeeded"));

        ran(null, HOURLY, 7, Status.RUNNING);
        assertThat(periods.byInterval().met()).isFalse();
    }

    @Test
    void theDayOnWhichTheClocksGoBackHasTwentyFiveHours() {
        Instant day = Instant.parse("2026-10-24T22:00:00Z");
        RunDates own = cron("0 0 * * *", "Europe/Berlin").dated(day, day).first();

        assertThat(new Periods(own, Map.of(1L, HOURLY), this).byInterval().words())
                .startsWith("0 of 25 runs have succeeded; missing: 2026-10-25 00:00, ")
                .endsWith(" and 19 more");
    }

    @Test
    void aRunThatIsDueLaterIsNoMatchAndNoMatchNeverPasses() {
        ran(1L, DAILY, 0, Status.SUCCEEDED);

        Verdict morning = new Periods(runAt(HOURLY, 9), Map.of(1L, DAILY), this).byInterval();
        Verdict undated = new Periods(RunDates.of(DAY, DAY, ZoneOffset.UTC), Map.of(1L, DAILY), this).byInterval();

        assertThat(morning.met()).isFalse();
        assertThat(morning.words()).startsWith("none of its runs overlaps 2026-06-02 09:00 to 2026-06-02 10:00");
        assertThat(undated.met()).isFalse();
        assertThat(new Periods(runAt(HOURLY, 23), Map.of(1L, DAILY), this)
                        .byInterval()
                        .met())
                .isTrue();
    }

    @Test
    void datesMatchAcrossZonesAndTimesOfDay() {
        Timetable shanghai = cron("0 2 * * *", "Asia/Shanghai");
        var periods = new Periods(runAt(DAILY, 0), Map.of(1L, shanghai), this);
        ran(1L, shanghai, 18, Status.SUCCEEDED);
        assertThat(periods.byDate().met()).isFalse();

        ran(1L, shanghai, -6, Status.SUCCEEDED);
        assertThat(periods.byDate()).isEqualTo(new Verdict(true, "run 2 has succeeded"));
    }

    @Test
    void eachScheduleHasToHaveItsOwnRun() {
        ran(1L, DAILY, 0, Status.SUCCEEDED);

        assertThat(new Periods(runAt(DAILY, 0), Map.of(1L, DAILY, 2L, DAILY), this)
                        .byInterval()
                        .words())
                .isEqualTo("1 of 2 runs have succeeded; missing: 2026-06-02 00:00");
    }

    @Test
    void theRunsOfAFlowWithNoScheduleHaveToCoverTheInterval() {
        var periods = new Periods(runAt(DAILY, 0), Map.of(), this);
        assertThat(periods.byInterval().met()).isFalse();
        assertThat(periods.byDate()).isEqualTo(new Verdict(false, "it has no run for 2026-06-02"));
        for (int hour = 0; hour < 22; hour++) {
            ran(null, HOURLY, hour, Status.SUCCEEDED);
        }
        assertThat(periods.byInterval().words()).endsWith("missing: 2026-06-02 22:00 to 2026-06-03 00:00");

        ran(null, HOURLY, 22, Status.SUCCEEDED);
        ran(null, HOURLY, 23, Status.SUCCEEDED);
        assertThat(periods.byInterval().met()).isTrue();
    }

    private void ran(Long schedule, Timetable timetable, int hour, Status status) {
        runs.add(new OtherRun(runs.size() + 1, schedule, runAt(timetable, hour), status));
    }

    private static RunDates runAt(Timetable timetable, int hour) {
        Instant date = DAY.plus(Duration.ofHours(hour));
        return timetable.dated(date, date).first();
    }

    private static Timetable cron(String cron, String zone) {
        var timing = new Timing(cron, null, null, null, zone, null, null, null, null, null, null, null);
        return Timetable.of(timing, ZoneOffset.UTC, Instant.parse("2026-12-01T00:00:00Z"), null);
    }
}
