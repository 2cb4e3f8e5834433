package dev.sluice.scheduler.backfill;

import dev.sluice.contracts.backfill.BackfillPreview.Entry;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.backfill.BackfillView.Progress;
import dev.sluice.contracts.backfill.BackfillView.Status;
import dev.sluice.flow.timetable.Occurrences;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.scheduler.access.Verdict;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An unfinished backfill in the leader's memory: how far it has come, and whether it has room for a run. */
final class LiveBackfill {

    private final Set<Long> active = new HashSet<>();
    private final int activeWhenStored;

    private BackfillRow row;
    private Status status;
    private @Nullable String reason;
    private @Nullable Instant reached;
    private @Nullable Instant endedAt;
    private String owner;
    private boolean barred;
    private int succeeded;
    private int failed;
    private int leftAlone;
    private int leftFailed;
    private int notReached;

    /** Its runs are refused, and will be until its project changes. */
    private boolean held;

    /** Dates in a row that needed no run. The more there were, the further ahead it is worth looking. */
    private int idleStreak;

    private @Nullable Occurrences occurrences;

    LiveBackfill(BackfillRow row, BackfillRow.State state) {
        this.row = row;
        this.status = state.status();
        this.reason = state.reason();
        this.reached = state.reached();
        this.owner = row.ownerIn(state);
        this.barred = state.barred();
        Progress progress = state.progress();
        this.activeWhenStored = progress.active();
        this.succeeded = progress.succeeded();
        this.failed = progress.failed();
        this.leftAlone = progress.leftAlone();
        this.leftFailed = progress.leftFailed();
        this.notReached = progress.notReached();
    }

    BackfillRow row() {
        return row;
    }

    Status status() {
        return status;
    }

    Set<Long> activeRuns() {
        return Set.copyOf(active);
    }

    boolean hasRoom() {
        return status == Status.RUNNING && !held && !barred && notReached > 0 && room() > 0;
    }

    boolean isDone() {
        return active.isEmpty() && (notReached == 0 || status == Status.CANCELLING);
    }

    List<RunDates> nextDates() {
        if (occurrences == null) {
            occurrences = row.plan().range().occurrences();
        }
        List<RunDates> next = row.plan()
                .datesAfter(occurrences, reached)
                .limit(Math.min(notReached, Math.min(PastRuns.MOST_DATES, room() + idleStreak)))
                .toList();
        if (next.isEmpty()) {
            // Only a change in the rules of its zone can have taken dates away.
            notReached = 0;
        }
        return next;
    }

    void started(Entry entry, long run) {
        active.add(run);
        idleStreak = 0;
        pass(entry);
    }

    void leftAlone(Entry entry) {
        leftAlone++;
        if (entry.existing() != null && entry.existing().status().isBad()) {
            leftFailed++;
        }
        idleStreak++;
        pass(entry);
    }

    /** A run that an earlier leader started. */
    void adopt(long run) {
        active.add(run);
    }

    /** Once all are adopted. A run that was set aside may have failed without any leader seeing it. */
    void countMissingRuns() {
        failed += Math.max(0, activeWhenStored - active.size());
    }

    /** @return whether that changes the progress */
    boolean runIs(long run, dev.sluice.flow.engine.Status now) {
        if (!now.isFinal()) {
            // A person may resume one that had failed.
            boolean revived = active.add(run);
            failed -= revived ? 1 : 0;
            return revived;
        }
        boolean ended = active.remove(run);
        if (ended && now.isGood()) {
            succeeded++;
        } else if (ended) {
            failed++;
        }
        return ended;
    }

    String owner() {
        return owner;
    }

    void confine() {
        row = row.with(row.plan().confined());
    }

    void passTo(String user) {
        barred = barred && user.equals(owner);
        owner = user;
    }

    /** @return whether that stops it or lets it go on */
    boolean ownerMay(Verdict verdict) {
        boolean before = barred;
        if (verdict != Verdict.UNKNOWN) {
            barred = verdict == Verdict.NO && notReached > 0 && status != Status.CANCELLING;
        }
        return barred != before;
    }

    void hold(String why) {
        held = true;
        reason = why;
    }

    void tryAgain() {
        held = false;
    }

    void become(Status next, @Nullable String why) {
        status = next;
        reason = why;
        held = false;
    }

    void end(Instant now) {
        endedAt = now;
        if (status == Status.CANCELLING) {
            status = Status.CANCELLED;
        } else {
            become(failed == 0 ? Status.SUCCEEDED : Status.FAILED, null);
        }
    }

    BackfillRow.State state() {
        int dates = succeeded + failed + active.size() + leftAlone + notReached;
        var progress = new Progress(dates, succeeded, failed, active.size(), leftAlone, leftFailed, notReached);
        return new BackfillRow.State(row.id(), status, reason, reached, progress, endedAt, owner, barred);
    }

    BackfillView view() {
        return row.view(state());
    }

    private int room() {
        return row.plan().maxActiveRuns() - active.size();
    }

    private void pass(Entry entry) {
        reached = entry.dates().due();
        notReached--;
        reason = null;
    }
}
