package dev.sluice.cli.run;

import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.admission.Ticket;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.CheckLine;
import dev.sluice.flow.wait.Lookout;
import dev.sluice.flow.wait.Wait;
import dev.sluice.flow.wait.Waits;
import dev.sluice.jobs.runner.Attempt;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.jobs.runner.LastWords;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** The waits of a run without a server: times and checks. Any other fails at once, unless it is to be let pass. */
final class LocalWaits implements Lookout {
    private static final Object ONLY_GROUP = "run";

    private record Running(Attempt attempt, Awaited.Check check, Instant limit) {}

    private final Admission admission;
    private final Ticket ticket;
    private final Set<String> passed;
    private final Waits waits;
    private final CheckLine<Wait> line = new CheckLine<>();
    private final Map<Wait, Running> running = new HashMap<>();

    /** @param passed the paths of those that count as met */
    LocalWaits(Admission admission, Ticket ticket, Set<String> passed) {
        this.admission = admission;
        this.ticket = ticket;
        this.passed = passed;
        this.waits = new Waits((run, event) -> admission.tell(ticket, event), awaited -> this);
    }

    void observe(Change change) {
        if (passed.contains(change.node().pathInPlan()) && ticket.run().isWaiting(change.node())) {
            var result = AttemptResult.of(AttemptResult.Outcome.SUCCEEDED, change.at(), "let pass");
            admission.tell(ticket, run -> run.waitEnded(change.node(), result, change.at()));
        }
        waits.observe(ticket.run(), change);
    }

    /** Whether a check's processes may still be there. */
    boolean isChecking() {
        return !running.isEmpty();
    }

    /** @param start starts a task as a job's would be */
    void act(AttemptRunner runner, BiFunction<Long, JobSpec, Attempt> start, Instant now) throws IOException {
        for (var entry : Map.copyOf(running).entrySet()) {
            Attempt attempt = entry.getValue().attempt();
            if (attempt.result().isDone()) {
                ended(entry.getKey(), entry.getValue(), now);
                runner.forget(attempt.task());
            } else if (!waits.isOn(entry.getKey())
                    || now.isAfter(entry.getValue().limit())) {
                runner.kill(attempt.task());
            }
        }
        waits.act(now);
        for (Wait wait = line.next(now); wait != null; wait = line.next(now)) {
            var check = (Awaited.Check) wait.awaited();
            Attempt attempt = start.apply(admission.nextTask(), wait.specOf(check));
            running.put(wait, new Running(attempt, check, now.plus(check.limit())));
        }
    }

    private void ended(Wait wait, Running check, Instant now) {
        running.remove(wait);
        line.remove(ONLY_GROUP, wait);
        AttemptResult result = check.attempt().result().join();
        waits.checked(
                wait,
                result.outcome() == AttemptResult.Outcome.KILLED
                        ? AttemptResult.unansweredWithin(check.check().limit(), now)
                        : LastWords.explain(result, check.attempt().log()),
                now);
    }

    @Override
    public void look(Wait wait, Instant now) {
        if (wait.awaited() instanceof Awaited.Check) {
            line.add(ONLY_GROUP, wait);
        } else {
            waits.failed(
                    wait,
                    "Only a server can wait for %s. Fix: to go on without it, add --pass %s."
                            .formatted(wait.awaited().inWords(), wait.node().pathInPlan()),
                    now);
        }
    }

    @Override
    public void forget(Wait wait) {
        line.remove(ONLY_GROUP, wait);
    }
}
