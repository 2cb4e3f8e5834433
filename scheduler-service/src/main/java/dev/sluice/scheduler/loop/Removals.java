package dev.sluice.scheduler.loop;

import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.fault.RunFault;
import dev.sluice.platform.problem.Failures;
import dev.sluice.scheduler.history.EventRow;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.lease.Lease;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Takes culprits out of a new term's way. A run is ended by its engine if that can be done, so that its alerts go out.
 * Otherwise its rows are changed directly, and no duty hears of it. Executors kill its jobs either way.
 */
@Component
final class Removals {
    private static final String FAILED =
            "status = 'FAILED', hold = null, reason = aside.reason, ended_at = now(), updated_at = now()";
    private static final Write FAIL_RUN = Culprit.removal("run", FAILED, "run.id = aside.id");
    private static final Write FAIL_ATTEMPTS =
            Culprit.removal("attempt", FAILED, "run_id = aside.id and ended_at is null");

    private record Aside(long id, String reason) {}

    private record Id(long id) {}

    private final Term.Parts parts;
    private final SetAside setAside;

    Removals(Term.Parts parts, SetAside setAside) {
        this.parts = parts;
        this.setAside = setAside;
    }

    static Culprit run(long id) {
        return new Culprit(Culprit.Kind.RUN, id, FAIL_RUN);
    }

    /** Before the term has read anything. */
    void removeCulprits(Lease.Grant lease, Instant now) {
        parts.suspects().forEachCulprit((culprit, strikes) -> {
            if (culprit.kind() != Culprit.Kind.RUN) {
                var batch = new Batch();
                batch.put(culprit.removal(), culprit, new Aside(culprit.id(), strikes.reason()));
                batch.store(parts.rows(), lease);
            } else if (strikes.count() > Suspects.TOO_MANY) {
                if (unfinishedRuns().contains(culprit.id())) {
                    fail(culprit.id(), strikes.reason(), lease, now);
                }
                parts.suspects().forgive(culprit);
            }
        });
    }

    /** Before the term's first decision. */
    void abandonRuns(Term term, Instant now) {
        parts.suspects().forEachCulprit((culprit, strikes) -> {
            if (culprit.kind() == Culprit.Kind.RUN) {
                try {
                    term.find(culprit.id())
                            .ifPresent(live -> term.tell(live, run -> run.abandon(strikes.reason(), now)));
                } catch (RuntimeException | StackOverflowError e) {
                    parts.suspects().strike(culprit, e);
                    term.end();
                    throw e;
                }
                term.afterCommit(() -> parts.suspects().forgive(culprit));
            }
        });
    }

    /** After a term could not begin. Each unfinished run is read alone, so that all bad ones are found at once. */
    void removeUnrestorableRuns(Lease.Grant lease, Throwable failure, Instant now) {
        RunHistory history = parts.history();
        for (long id : unfinishedRuns()) {
            try {
                if (failure instanceof RunFault named && named.run() == id) {
                    throw named;
                }
                RunFault.guard(id, () -> {
                    RunRow row = history.run(id);
                    LiveRuns alone = parts.liveRuns(new Admission(lease.lastTask()));
                    alone.enter(row, alone.rebuild(row, history.attempts(id)), row.homes(), history.lastEvent(id), now);
                });
            } catch (RunFault fault) {
                if (Failures.isOutage(fault)) {
                    throw fault;
                }
                fail(id, SetAside.reasonFor(fault), lease, now);
                setAside.note(Culprit.Kind.RUN, run(id), fault);
            }
        }
    }

    private List<Long> unfinishedRuns() {
        return parts.rows().list(Id.class, "select id from run where ended_at is null").stream()
                .map(Id::id)
                .toList();
    }

    private void fail(long run, String reason, Lease.Grant lease, Instant now) {
        var batch = new Batch();
        batch.put(FAIL_RUN, run, new Aside(run, reason));
        batch.put(FAIL_ATTEMPTS, run, new Aside(run, reason));
        batch.put(
                RunWrites.EVENT,
                run,
                EventRow.of(run, parts.history().lastEvent(run), now, "", 0, Status.FAILED, reason));
        batch.store(parts.rows(), lease);
    }
}
