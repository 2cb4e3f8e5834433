package dev.sluice.scheduler.dependency;

import static java.time.ZoneOffset.UTC;

import dev.sluice.flow.wait.Periods;
import dev.sluice.flow.wait.Periods.OtherRun;
import dev.sluice.scheduler.rows.Rows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The runs of one flow. One of a backfill that left out more jobs than its schedule does has not done the flow's work. */
record StoredRuns(Rows rows, long project, String flow) implements Periods.History {
    /** How far a run's logical date is taken to lie from any part of its interval, so that the index can serve. */
    private static final Duration REACH = Duration.ofDays(100);

    private static final String DATED = """
            select id, schedule_id, dates, status from run_or_stub run
            where project_id = ? and flow = ? and logical_date between ? and ?
              and (backfill_id is null or ended_at is null or disabled <@ coalesce(
                  (select nullif((definition -> 'run' -> 'disabled')::jsonb, 'null')
                   from schedule where schedule.id = run.schedule_id), '[]'))
            """;
    private static final String OVERLAPPING = """
            and (dates ->> 'interval_end')::timestamptz > greatest(?, (dates ->> 'interval_start')::timestamptz)
            and (dates ->> 'interval_start')::timestamptz < ?
            """;
    private static final String IN_ORDER = "order by entered_at, id";

    @Override
    public List<OtherRun> dated(Instant first, Instant last) {
        return rows.list(OtherRun.class, DATED + IN_ORDER, project, flow, first.atOffset(UTC), last.atOffset(UTC));
    }

    @Override
    public List<OtherRun> overlapping(Instant start, Instant end) {
        return rows.list(
                OtherRun.class,
                DATED + OVERLAPPING + IN_ORDER,
                project,
                flow,
                start.minus(REACH).atOffset(UTC),
                end.plus(REACH).atOffset(UTC),
                start.atOffset(UTC),
                end.atOffset(UTC));
    }
}
