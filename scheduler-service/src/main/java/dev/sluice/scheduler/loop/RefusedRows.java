package dev.sluice.scheduler.loop;

import dev.sluice.flow.fault.RunFault;
import dev.sluice.platform.problem.Failures;
import dev.sluice.scheduler.history.AttemptRow;
import dev.sluice.scheduler.history.EventRow;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.lease.Lease;
import dev.sluice.scheduler.rows.Rows;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Finds the row for which PostgreSQL has refused a batch. The failure is put down to the run, schedule or the like that
 * the row belongs to. One that belongs to none, such as an alert, is left out.
 */
@Component
final class RefusedRows {
    private final Rows rows;
    private final Suspects suspects;
    private final SetAside setAside;

    RefusedRows(Rows rows, Suspects suspects, SetAside setAside) {
        this.rows = rows;
        this.suspects = suspects;
        this.setAside = setAside;
    }

    /**
     * As {@link Batch#store}.
     *
     * @param hasCallers then nothing is left out, since it may be what one of them asked for
     */
    boolean store(Batch batch, Lease.Grant lease, boolean hasCallers) {
        while (true) {
            try {
                return batch.store(rows, lease);
            } catch (DataAccessException refusal) {
                Batch.Entry refused = Failures.isOutage(refusal) ? null : find(batch.entries(), refusal);
                if (refused == null) {
                    throw refusal;
                }
                blameOwner(refused.row(), refusal);
                if (hasCallers) {
                    throw refusal;
                }
                batch.remove(refused);
                setAside.note(
                        Culprit.Kind.ROW, "a row of " + refused.row().getClass().getName(), refusal);
            }
        }
    }

    private void blameOwner(Object row, DataAccessException refusal) {
        if (row instanceof RunRow run) {
            throw new RunFault(run.id(), refusal);
        } else if (row instanceof AttemptRow attempt) {
            throw new RunFault(attempt.runId(), refusal);
        } else if (row instanceof EventRow event) {
            throw new RunFault(event.runId(), refusal);
        } else if (row instanceof Culprit.Row owned && !suspects.isSetAside(owned.culprit())) {
            throw new Fault(owned.culprit(), refusal);
        }
    }

    /** The last of the fewest entries, taken from the start, that are refused in the same way. */
    private Batch.@Nullable Entry find(List<Batch.Entry> entries, DataAccessException refusal) {
        int taken = 0;
        int refused = entries.size();
        if (!isRefused(entries, refusal)) {
            return null;
        }
        while (refused - taken > 1) {
            int middle = (taken + refused) >>> 1;
            if (isRefused(entries.subList(0, middle), refusal)) {
                refused = middle;
            } else {
                taken = middle;
            }
        }
        return entries.get(refused - 1);
    }

    private boolean isRefused(List<Batch.Entry> entries, DataAccessException like) {
        try {
            Batch.rehearse(entries, rows);
            return false;
        } catch (DataAccessException e) {
            if (Failures.isOutage(e)) {
                throw e;
            }
            return Objects.equals(stateOf(e), stateOf(like));
        }
    }

    private static @Nullable String stateOf(DataAccessException failure) {
        SQLException sql = ExceptionUtils.throwableOfType(failure, SQLException.class);
        return sql == null ? null : sql.getSQLState();
    }
}
