package dev.sluice.scheduler.loop;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.scheduler.history.AttemptRow;
import dev.sluice.scheduler.history.EventRow;
import java.time.Instant;

/** The rows that a change of a run comes to. Of several states that a row has in one batch, only the last is written. */
final class RunWrites {
    private static final Write RUN = Write.upsertInto(
            "run",
            "id",
            "version, options, entered_at, status, hold, reason, started_at, ended_at, updated_at, executor,"
                    + " executor_used, queue_homes");
    private static final Write ATTEMPT = Write.upsertInto(
            "attempt",
            "run_id, node, number",
            "version, status, hold, hold_until, reason, executor, task, boot, start_by, started_at, ended_at, exit_code,"
                    + " outputs, cleared_at, items, log_length, updated_at");
    static final Write EVENT = new Write("""
            insert into run_event (run_id, number, journal_end, at, node, attempt, status, reason, position)
            select run_id, number, journal_end, at, node, attempt, status, reason, nextval('event_position')
            from lead, json_populate_recordset(null::run_event, ?::json)
            """);

    private record Key(long run, int node, int number) {}

    private RunWrites() {}

    static void add(Batch batch, LiveRun run, Change change, AttemptRow.Sending sending, Instant now) {
        if (change.node().isRoot() || run.isRowStale()) {
            batch.put(RUN, run.id(), run.updateRow(now));
        }
        NodeState state = change.after();
        if (!change.node().isRoot()) {
            var key = new Key(run.id(), change.node().index(), state.attempt());
            batch.put(ATTEMPT, key, AttemptRow.of(run.row(), change.node().path(), state, sending, now));
        }
        if (isNews(change)) {
            EventRow event = run.nextEvent(change);
            batch.put(EVENT, new Key(run.id(), 0, event.number()), event);
        }
    }

    /** A new status, or a wait that is more than the usual one for a slot and then for the executor. */
    private static boolean isNews(Change change) {
        NodeState state = change.after();
        boolean isUsual = state.isHeldFor(Hold.Kind.SLOT) || state.placement() != null;
        return change.isNewStatus() || (state.hold() != null && !isUsual);
    }
}
