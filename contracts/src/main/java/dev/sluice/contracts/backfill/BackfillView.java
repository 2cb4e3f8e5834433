package dev.sluice.contracts.backfill;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A backfill. Its runs are at {@code GET /api/v1/runs?backfill=ID}.
 *
 * <ul>
 *   <li>{@code GET /api/v1/backfills?project&flow&unfinished&limit&cursor} gives a page of these, newest first
 *   <li>{@code GET /{id}}
 *   <li>{@code POST /{id}/pause}, {@code /resume} and {@code /cancel}, which may be repeated; CONFLICT once it has ended
 *   <li>{@code POST /{id}/take-over} makes the caller its owner
 * </ul>
 *
 * @param first the oldest of its logical dates
 * @param last the newest
 * @param owner as whom its runs are submitted: who began it, or took it over
 * @param reason why it starts no runs, or why it was cancelled
 */
public record BackfillView(
        long id,
        String project,
        String flow,
        String schedule,
        Instant first,
        Instant last,
        ZoneId zone,
        int maxActiveRuns,
        BackfillRequest request,
        Status status,
        @Nullable String reason,
        Progress progress,
        String owner,
        String submittedBy,
        Instant submittedAt,
        @Nullable Instant endedAt) {

    public enum Status {
        RUNNING,
        /** It starts no runs. Those that it has started go on. */
        PAUSED,
        /** Its runs have been told to stop. */
        CANCELLING,
        SUCCEEDED,
        /** It has been through all its dates, and some of its runs did not succeed. */
        FAILED,
        CANCELLED;

        public boolean isFinal() {
            return this == SUCCEEDED || this == FAILED || this == CANCELLED;
        }
    }

    /**
     * Each date is counted in one of {@code succeeded}, {@code failed}, {@code active}, {@code leftAlone} and
     * {@code notReached}.
     *
     * @param leftAlone dates that had a run already
     * @param leftFailed those among them whose run had failed
     */
    public record Progress(
            int dates, int succeeded, int failed, int active, int leftAlone, int leftFailed, int notReached) {

        /** Such as {@code 5 dates: 3 succeeded, 1 failed, 1 already there}. */
        public String inWords() {
            String parts = part(succeeded, "succeeded")
                    + part(failed, "failed")
                    + part(active, "under way")
                    + part(leftAlone, leftFailed == 0 ? "already there" : "already there (" + leftFailed + " failed)")
                    + part(notReached, "not reached");
            return dates + (dates == 1 ? " date:" : " dates:") + parts.substring(1);
        }

        private static String part(int count, String what) {
            return count == 0 ? "" : ", " + count + " " + what;
        }
    }
}
