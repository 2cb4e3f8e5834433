package dev.sluice.scheduler.loop;

import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.List;

/**
 * The first term on a database from a backup. Any job that is still to run in it may have run after the backup was made,
 * so only a person may start it.
 */
final class Restore {
    private static final String WHY =
            "Sluice was restored from a backup, and this run may have gone on after that was made."
                    + " Fix: check what its jobs have done, and resume it if need be";

    private static final Write SETTLED = Write.deleteFrom("restore", "at");

    private record Mark(Instant at) {}

    private Restore() {}

    /** Before the term's first decision, and stored with it. */
    static void settle(Term term, Rows rows, Instant now) {
        List<Mark> marks = rows.list(Mark.class, "select * from restore");
        if (!marks.isEmpty()) {
            marks.forEach(mark -> term.write(SETTLED, mark, mark));
            term.duties(Duty.class).forEach(duty -> duty.restored(now));
            term.liveRuns().forEach(live -> term.tell(live, run -> run.abandon(WHY, now)));
        }
    }
}
