package dev.sluice.scheduler.wait;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.wait.ApprovalView;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Wait;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.Term;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.springframework.stereotype.Component;

/** The waits for a person's decision. */
final class Approvals extends Watch<Awaited.Approval> {
    @Component
    record Factory() implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Approvals(term);
        }
    }

    record Place(long run, String job) {
        static Place of(Wait wait) {
            return new Place(wait.runId(), wait.node().path());
        }
    }

    private final NavigableMap<Place, Wait> pending =
            new TreeMap<>(Comparator.comparingLong(Place::run).thenComparing(Place::job));

    private Approvals(Term term) {
        super(term, Awaited.Approval.class);
    }

    @Override
    public void look(Wait wait, Instant now) {
        pending.put(Place.of(wait), wait);
        waits().notYet(wait, "", now);
    }

    @Override
    public void forget(Wait wait) {
        pending.remove(Place.of(wait));
    }

    /** Oldest run first. */
    List<ApprovalView> after(Place last, LongPredicate inProject, int limit, Approver caller) {
        return pending.tailMap(last, false).values().stream()
                .filter(wait -> inProject.test(runOf(wait).row().projectId()))
                .limit(limit)
                .map(wait -> view(wait, caller))
                .toList();
    }

    /** @return false, with nothing changed, if this is not one who may */
    boolean decide(Place place, boolean approved, String comment, Approver approver, Instant now) {
        Wait wait = at(place);
        if (!approver.mayDecide(awaitedBy(wait), runOf(wait).row())) {
            return false;
        }
        String user = approver.identity().name();
        String words = (approved ? "approved by " : "rejected by ") + user + (comment.isEmpty() ? "" : ": " + comment);
        if (approved) {
            // The comment is no output: it would give the approver a say in what later jobs do.
            waits().met(wait, Map.of("approvedBy", user), words, now);
        } else {
            waits().failed(wait, words, now);
        }
        return true;
    }

    List<String> approversOf(Place place) {
        return awaitedBy(at(place)).approvers();
    }

    private Wait at(Place place) {
        return waits().find(place.run(), place.job())
                .filter(wait -> wait.awaited() instanceof Awaited.Approval)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.CONFLICT,
                        "Run %d has no job '%s' that is waiting for approval. It may have been decided already."
                                .formatted(place.run(), place.job())));
    }

    private ApprovalView view(Wait wait, Approver caller) {
        RunRow run = runOf(wait).row();
        Awaited.Approval approval = awaitedBy(wait);
        return new ApprovalView(
                run.id(),
                run.project(),
                run.flow(),
                run.label(),
                wait.node().path(),
                approval.question(),
                approval.approvers(),
                wait.startedAt(),
                wait.timeoutAt(),
                caller.mayDecide(approval, run));
    }
}
