package dev.sluice.scheduler.backfill;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.loop.Culprit;
import dev.sluice.scheduler.loop.SetAside;
import dev.sluice.scheduler.rows.Rows;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads backfills. The leader writes them, with its batches. */
@Component
final class StoredBackfills {

    private static final String ALL = "select backfill, state from backfill join backfill_state state using (id) ";

    record Stored(BackfillRow backfill, BackfillRow.State state) {
        BackfillView view() {
            return backfill.view(state);
        }
    }

    private record Last(long id) {}

    private final Rows rows;
    private final SetAside setAside;

    StoredBackfills(Rows rows, SetAside setAside) {
        this.setAside = setAside;
        this.rows = rows;
    }

    BackfillView get(long id) {
        return rows.find(Stored.class, ALL + "where id = ?", id)
                .orElseThrow(() -> new ApiException(ErrorCode.BACKFILL_NOT_FOUND, "There is no backfill " + id + "."))
                .view();
    }

    Optional<BackfillView> submittedWith(String user, String idempotencyKey) {
        return rows.find(Stored.class, ALL + "where submitted_by = ? and idempotency_key = ?", user, idempotencyKey)
                .map(Stored::view);
    }

    List<Stored> unfinished() {
        return rows.listReadable(
                Stored.class,
                (row, cause) -> setAside(row.path("backfill").path("id").asLong(), cause),
                ALL + "where ended_at is null order by id");
    }

    void setAside(long id, RuntimeException cause) {
        setAside.note(Culprit.Kind.BACKFILL, BackfillRow.State.culprit(id), cause);
    }

    /** Newest first. A filter that is null lets all through. */
    List<Stored> list(
            Reach reach,
            @Nullable Long project,
            @Nullable String flow,
            @Nullable Boolean unfinished,
            long before,
            int limit) {
        return rows.list(
                Stored.class,
                ALL + "where " + reach.condition("project_id") + """
                 and coalesce(project_id = ?::bigint, true) and coalesce(flow = ?::text, true)
                  and coalesce((ended_at is null) = ?::boolean, true) and id < ?
                order by id desc limit ?
                """,
                project,
                flow,
                unfinished,
                before,
                limit);
    }

    long lastId() {
        return rows.find(Last.class, "select coalesce(max(id), 0) as id from backfill")
                .orElseThrow()
                .id();
    }
}
