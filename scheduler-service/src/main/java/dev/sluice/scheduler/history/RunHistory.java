package dev.sluice.scheduler.history;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.rows.Rows;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the stored runs. */
@Component
public final class RunHistory {

    private record Id(long id) {}

    private final Rows rows;
    private final Catalog catalog;

    RunHistory(Rows rows, Catalog catalog) {
        this.rows = rows;
        this.catalog = catalog;
    }

    public RunRow run(long id) {
        return rows.find(RunRow.class, "select * from run where id = ?", id)
                .orElseThrow(() -> new ApiException(ErrorCode.RUN_NOT_FOUND, "There is no run %d.".formatted(id)));
    }

    public Optional<RunRow> submittedWith(String user, String idempotencyKey) {
        return rows.find(
                RunRow.class, "select * from run where submitted_by = ? and idempotency_key = ?", user, idempotencyKey);
    }

    /** In order of arrival. */
    public List<RunRow> unfinished() {
        return rows.list(RunRow.class, "select * from run where ended_at is null order by entered_at, id");
    }

    /** By run, with each node's attempts in order. */
    public Map<Long, List<AttemptRow>> attemptsOfUnfinished() {
        return rows.list(AttemptRow.class, """
                select attempt.* from run join attempt on run_id = run.id
                where run.ended_at is null order by number
                """).stream().collect(groupingBy(AttemptRow::runId));
    }

    /** By run. */
    public Map<Long, EventRow.Position> lastEventsOfUnfinished() {
        return rows.list(EventRow.class, """
                select event.* from run,
                lateral (select * from run_event where run_id = run.id order by journal_end desc limit 1) event
                where run.ended_at is null
                """).stream().collect(toMap(EventRow::runId, EventRow::position));
    }

    public List<Long> succeededAmong(Collection<Long> runs) {
        String query = "select id from run where id = any (?) and status = 'SUCCEEDED'";
        Object ids = runs.toArray(Long[]::new);
        return rows.list(Id.class, query, ids).stream().map(Id::id).toList();
    }

    /** The run with the latest earlier logical date: of the same schedule if it has one, and else of the flow. */
    public Optional<RunRow> previousTo(RunRow run) {
        return rows.find(
                RunRow.class,
                """
                select * from run
                where project_id = ? and flow = ? and logical_date < ? and coalesce(schedule_id = ?::bigint, ?)
                order by logical_date desc limit 1
                """,
                run.projectId(),
                run.flow(),
                run.logicalDate().atOffset(UTC),
                run.scheduleId(),
                run.scheduleId() == null);
    }

    /** The last attempts of these jobs that {@code Run.hasDone}, in any run for the same flow and logical date. */
    public List<AttemptRow> goodAttemptsFor(RunRow run, Collection<String> jobs) {
        return rows.list(
                AttemptRow.class,
                """
                select attempt.* from run join attempt on run_id = run.id
                where project_id = ? and flow = ? and logical_date = ? and node = any (?)
                  and attempt.status in ('SUCCEEDED', 'FAILED_SUCCEEDED', 'SKIPPED')
                  and not exists (select from attempt later
                    where later.run_id = run.id and later.node = attempt.node and later.number > attempt.number)
                  and not (backfill_id is not null and jsonb_exists((options -> 'disabled')::jsonb, node))
                """,
                run.projectId(),
                run.flow(),
                run.logicalDate().atOffset(UTC),
                jobs.toArray(String[]::new));
    }

    /** Each node's attempts are in order. */
    public List<AttemptRow> attempts(long run) {
        return rows.list(AttemptRow.class, "select * from attempt where run_id = ? order by node, number", run);
    }

    List<AttemptRow> attempts(long run, String node) {
        return rows.list(
                AttemptRow.class, "select * from attempt where run_id = ? and node = ? order by number", run, node);
    }

    public EventRow.Position lastEvent(long run) {
        String query = "select number, journal_end from run_event where run_id = ? order by journal_end desc limit 1";
        return rows.find(EventRow.Position.class, query, run).orElse(EventRow.Position.START);
    }

    /** The events whose lines hold the journal's bytes from one offset up to another. */
    List<EventRow> events(long run, long from, long to) {
        return rows.list(EventRow.class, """
                select * from run_event
                where run_id = ? and journal_end > ? and journal_end <= coalesce(
                    (select min(journal_end) from run_event where run_id = ? and journal_end >= ?), ?)
                order by journal_end
                """, run, from, run, to, to);
    }

    RunSearch search(Reach reach, RunFilter filter) {
        Long project = filter.project() == null
                ? null
                : catalog.project(filter.project()).id();
        return new RunSearch(rows, reach, filter, project);
    }

    /** The latest logical date first, from after the given run. */
    List<RunRow> byDate(long project, String flow, @Nullable Long after, int limit) {
        return new RunSearch(rows, Reach.ALL, RunFilter.ofFlow(flow), project).listBy("logical_date", after, 0, limit);
    }
}
