package dev.sluice.scheduler.history;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.rows.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Reads the stored runs. */
@Component
public final class RunHistory {
    private record Count(long count) {}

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

    /** The attempts of these jobs that {@code Run.hasDone}, in any run for the same flow and logical date. */
    public List<AttemptRow> goodAttemptsFor(RunRow run, Collection<String> jobs) {
        return rows.list(
                AttemptRow.class,
                """
                select attempt.* from run join attempt on run_id = run.id
                where project_id = ? and flow = ? and logical_date = ? and node = any (?)
                  and attempt.status in ('SUCCEEDED', 'FAILED_SUCCEEDED', 'SKIPPED')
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

    /** Newest first. */
    List<RunRow> list(Reach reach, RunFilter filter, long before, long skip, int limit) {
        var parameters = new ArrayList<>();
        String query = "select * from run" + where(reach, filter, parameters)
                + " and id < ? order by id desc offset ? limit ?";
        parameters.addAll(List.of(before, skip, limit));
        return rows.list(RunRow.class, query, parameters.toArray());
    }

    long count(Reach reach, RunFilter filter) {
        var parameters = new ArrayList<>();
        String query = "select count(*) from run" + where(reach, filter, parameters);
        return rows.find(Count.class, query, parameters.toArray()).orElseThrow().count();
    }

    private String where(Reach reach, RunFilter filter, List<Object> parameters) {
        var sql = new StringBuilder(" where " + reach.condition("project_id"));
        if (filter.project() != null) {
            sql.append(" and project_id = ?");
            parameters.add(catalog.project(filter.project()).id());
        }
        if (filter.flow() != null) {
            sql.append(" and flow = ?");
            parameters.add(filter.flow());
        }
        if (filter.status() != null && !filter.status().isEmpty()) {
            // Saying that they have not ended lets the index of unfinished runs serve.
            boolean live = filter.status().stream().noneMatch(Status::isFinal);
            sql.append(" and status = any (?)").append(live ? " and ended_at is null" : "");
            parameters.add(filter.status().stream().map(Status::name).toArray(String[]::new));
        }
        if (filter.schedule() != null) {
            sql.append(" and schedule_id = ?");
            parameters.add(filter.schedule());
        }
        if (filter.backfill() != null) {
            sql.append(" and backfill_id = ?");
            parameters.add(filter.backfill());
        }
        if (filter.unfinished() != null) {
            sql.append(filter.unfinished() ? " and ended_at is null" : " and ended_at is not null");
        }
        return sql.toString();
    }
}
