package dev.sluice.scheduler.history;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the stored runs. */
@Component
public final class RunHistory {

    /**
     * A run for an earlier date.
     *
     * @param version null if only its stub is left
     * @param awaited as in {@link RunStub}; null unless only that is left
     */
    public record Earlier(
            Instant logicalDate,
            @Nullable Integer version,
            @Nullable Map<String, Boolean> awaited) {}

    private record Id(long id) {}

    private record Job(String node) {}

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
    public Optional<Earlier> previousTo(RunRow run) {
        return rows.find(
                Earlier.class,
                """
                select logical_date, version, awaited from run_or_stub
                where project_id = ? and flow = ? and logical_date < ? and coalesce(schedule_id = ?::bigint, ?)
                order by logical_date desc, version desc nulls last limit 1
                """,
                run.projectId(),
                run.flow(),
                run.logicalDate().atOffset(UTC),
                run.scheduleId(),
                run.scheduleId() == null);
    }

    /** Those of the jobs that {@code Run.hasDone}, in any run of the same flow for that logical date. */
    public Set<String> doneFor(RunRow run, Instant date, Collection<String> jobs) {
        return done(run, date, null, jobs);
    }

    /** Those of the jobs that this very run has done. */
    public Set<String> doneIn(RunRow run, Collection<String> jobs) {
        return done(run, run.logicalDate(), run.id(), jobs);
    }

    private Set<String> done(RunRow ofFlow, Instant date, @Nullable Long onlyRun, Collection<String> jobs) {
        List<Job> done = rows.list(
                Job.class,
                """
                select node from run_or_stub run, lateral (
                    select node from attempt
                    where run_id = run.id and node = any (?)
                      and attempt.status in ('SUCCEEDED', 'FAILED_SUCCEEDED', 'SKIPPED')
                      and not exists (select from attempt later
                        where later.run_id = run.id and later.node = attempt.node and later.number > attempt.number)
                      and not (backfill_id is not null and jsonb_exists(disabled, node))
                    union all
                    select key from jsonb_each(awaited) where value::boolean) done
                where project_id = ? and flow = ? and logical_date = ? and coalesce(id = ?::bigint, true)
                """,
                jobs.toArray(String[]::new),
                ofFlow.projectId(),
                ofFlow.flow(),
                date.atOffset(UTC),
                onlyRun);
        return done.stream().map(Job::node).filter(jobs::contains).collect(toSet());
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
        return new RunSearch(rows, Reach.ALL, RunFilter.of(null, flow), project).listByDate(after, 0, limit);
    }
}
