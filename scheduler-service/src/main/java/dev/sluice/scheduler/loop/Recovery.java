package dev.sluice.scheduler.loop;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.problem.Failures;
import dev.sluice.scheduler.lease.Lease;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Sees to it that a failure which is not an outage does not repeat for ever. The term always ends, as its memory may be
 * half changed. The next one begins without what has failed twice, and tries the callers of the failed turn one by one.
 */
@Component
final class Recovery {
    private static final int MOST_FAILURES_IN_A_ROW = 10;

    private final Term.Parts parts;
    private final Removals removals;
    private final SetAside setAside;
    private final Queue<Call<?>> postponed = new ArrayDeque<>();

    /** Whether the term has had a turn without callers, in which any failure that is not theirs has shown. */
    private boolean settled;

    private int failuresInARow;

    Recovery(Term.Parts parts, Removals removals, SetAside setAside) {
        this.parts = parts;
        this.removals = removals;
        this.setAside = setAside;
    }

    Term beginTerm(Lease.Grant lease, Instant now) {
        settled = false;
        removals.removeCulprits(lease, now);
        Term term;
        try {
            term = new Term(parts, lease, now);
        } catch (RuntimeException | StackOverflowError e) {
            if (!Failures.isOutage(e)) {
                removals.removeUnrestorableRuns(lease, e, now);
            }
            throw e;
        }
        removals.abandonRuns(term, now);
        return term;
    }

    /** What the next turn has to take before anything new. */
    Inbox.@Nullable Mail nextMail() {
        if (postponed.isEmpty()) {
            return null;
        }
        var mail = new Inbox.Mail(List.of(), settled ? List.of(postponed.remove()) : List.of());
        settled = true;
        return mail;
    }

    void turnSucceeded() {
        failuresInARow = 0;
    }

    /** If not, the scheduler stops leading for a moment, so that it neither spins nor keeps callers waiting. */
    boolean isWorthAnotherTerm(Throwable failure) {
        return !Failures.isOutage(failure) && ++failuresInARow <= MOST_FAILURES_IN_A_ROW;
    }

    void turnFailed(Blame blame, List<Call<?>> calls, Throwable failure) {
        if (Failures.isOutage(failure)) {
            return;
        }
        Object suspect = blame.suspectFor(failure);
        boolean mayRepeat = !blame.hasStoredTurn();
        boolean callersFault = mayRepeat && calls.size() == 1 && calls.get(0).wasPostponed();
        if (callersFault) {
            setAside.note(Culprit.Kind.REQUEST, "a request", failure);
            calls.get(0).refuse(new ApiException(ErrorCode.INTERNAL, SetAside.reasonFor(failure)));
        } else if (mayRepeat) {
            calls.stream().filter(Call::postpone).forEach(postponed::add);
        }
        if (suspect != null && callersFault && !(suspect instanceof Suspects.NewRun)) {
            parts.suspects().forgive(suspect);
        } else if (suspect != null) {
            parts.suspects().strike(suspect, failure);
        }
    }
}
