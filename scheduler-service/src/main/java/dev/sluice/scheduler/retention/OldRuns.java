package dev.sluice.scheduler.retention;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.toMap;

import dev.sluice.platform.problem.Failures;
import dev.sluice.platform.retention.Batches;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.history.RunStub;
import dev.sluice.scheduler.loop.Pasts;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Deletes runs in two steps: each run's own row at once, and then the rows that belonged to it, however many. */
@Component
final class OldRuns {
    /** So that the loop's turn takes only milliseconds longer. */
    private static final int RUNS_IN_A_TURN = 100;

    private static final List<String> PARTS = List.of("attempt", "run_event", "missed_deadline", "run_request");

    /** A run stays while it has yet to start another flow, or Kafka lacks its last event. */
    private static final String ENDED_BEFORE = """
            select old.*
            from generate_series((select min(id) from run) / 8192, (select max(id) from run) / 8192) stretch, lateral (
                select * from run
                where id / 8192 = stretch and submitted_at < ? and ended_at < ?
                  and id not in (select after_run from flow_start where run is null and refusal is null)
                  and coalesce((select position from run_event where run_id = run.id order by journal_end desc limit 1), 0)
                      <= (select position from event_topic)
                order by submitted_at limit %1$d) old
            limit %1$d
            """.formatted(RUNS_IN_A_TURN);

    private record Remains(long runId) {}

    private final Rows rows;
    private final RunLoop loop;
    private final Catalog catalog;
    private final RunHistory history;

    OldRuns(Rows rows, RunLoop loop, Catalog catalog, RunHistory history) {
        this.rows = rows;
        this.loop = loop;
        this.catalog = catalog;
        this.history = history;
    }

    /** @return how many */
    long deleteEndedBefore(Instant cutoff) {
        return Batches.repeat(() -> {
            List<RunStub> stubs = stubsOfOldest(cutoff);
            if (!stubs.isEmpty()) {
                loop.call((term, now) -> {
                    term.duty(RunExpiry.class).propose(stubs);
                    return () -> stubs;
                });
            }
            return deleteRemains();
        });
    }

    private List<RunStub> stubsOfOldest(Instant cutoff) {
        return rows.list(RunRow.class, ENDED_BEFORE, cutoff.atOffset(UTC), cutoff.atOffset(UTC)).stream()
                .map(run -> RunStub.of(run, awaitedJobs(run)))
                .toList();
    }

    private Map<String, Boolean> awaitedJobs(RunRow run) {
        Set<String> jobs;
        try {
            jobs = Pasts.dependentJobs(catalog.version(run.versionId()).graph(run.flow()));
        } catch (RuntimeException e) {
            if (Failures.isOutage(e)) {
                throw e;
            }
            // A run whose plan cannot be read would otherwise keep every younger run from being deleted.
            jobs = Set.of();
        }
        Set<String> done = jobs.isEmpty() ? Set.of() : history.doneIn(run, jobs);
        return jobs.stream().collect(toMap(job -> job, done::contains));
    }

    /** Also those that a crash has left. */
    private int deleteRemains() {
        Long[] runs =
                rows.list(Remains.class, "select * from run_remains order by run_id limit ?", RUNS_IN_A_TURN).stream()
                        .map(Remains::runId)
                        .toArray(Long[]::new);
        if (runs.length == 0) {
            return 0;
        }
        var emptied = new StringBuilder("delete from run_remains remains where run_id = any (?)");
        for (String table : PARTS) {
            Batches.delete(
                    table, "run_id = any (?) order by run_id", statement -> rows.update(statement, (Object) runs));
            emptied.append(" and not exists (select from %s where run_id = remains.run_id offset 0)".formatted(table));
        }
        return rows.update(emptied.toString(), (Object) runs);
    }
}
