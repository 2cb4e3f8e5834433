package dev.sluice.scheduler.lease;

import dev.sluice.scheduler.rows.Rows;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * The right to lead, for five seconds at a time by the database's clock.
 *
 * <p>Time only says when a standby may try. Safety comes from the epoch, which every write names. Each statement here
 * commits by itself, so a leader that freezes holds no lock.
 */
@Component
public final class Lease {
    /** What a new leader takes over. */
    public record Grant(long epoch, long lastRun, long lastTask, boolean dispatchPaused) {}

    private record Holder(String url) {}

    private final Rows rows;

    Lease(Rows rows) {
        this.rows = rows;
    }

    /** @param url this instance's. Whoever led from the same address before is evidently gone. */
    public Optional<Grant> acquire(String url) {
        return rows.find(Grant.class, """
                update leader set epoch = epoch + 1, url = ?, expires_at = now() + interval '5 seconds'
                where expires_at < now() or url = ?
                returning *
                """, url, url);
    }

    /** As it is stored now. Empty if another has taken over. */
    public Optional<Grant> reread(long epoch) {
        return rows.find(Grant.class, "select * from leader where epoch = ?", epoch);
    }

    /** @return false if another has taken over */
    public boolean renew(long epoch) {
        return rows.update("update leader set expires_at = now() + interval '5 seconds' where epoch = ?", epoch) > 0;
    }

    public void release(long epoch) {
        rows.update("update leader set epoch = epoch + 1, expires_at = 'epoch' where epoch = ?", epoch);
    }

    public Optional<String> holder() {
        return rows.find(Holder.class, "select url from leader where expires_at > now()")
                .map(Holder::url);
    }
}
