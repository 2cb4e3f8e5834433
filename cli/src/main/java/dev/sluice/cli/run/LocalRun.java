package dev.sluice.cli.run;

import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.admission.Decision;
import dev.sluice.flow.admission.Past;
import dev.sluice.flow.admission.Policy;
import dev.sluice.flow.admission.Ticket;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.engine.Overrides;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.RunSettings;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.jobs.runner.Attempt;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.Vault;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

public final class LocalRun {
    private static final long EXECUTOR = 1;

    /** How often output is fetched and retry delays are looked at. A job's end is acted on at once. */
    private static final long REFRESH_MILLIS = 100;

    private final Admission admission = new Admission(0);
    private final Ticket ticket;
    private final Screen screen;
    private final LocalWaits waits;
    private final LocalTimeouts timeouts = new LocalTimeouts();
    private final Vault vault;
    private final Set<String> usedSecrets = new HashSet<>();
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final Map<Long, JobOutput> outputs = new LinkedHashMap<>();

    /** @param passed the paths of waits that count as met */
    public LocalRun(
            Graph graph,
            RunSettings settings,
            LocalCapacity capacity,
            LocalValues values,
            Set<String> passed,
            Screen screen) {
        this.vault = values.vault();
        this.screen = screen;
        var policy = Policy.of(Overlap.ALLOW, null, graph.flow(), settings.parameters());
        capacity.applyTo(admission, EXECUTOR);
        ticket = admission.enter(
                new Run(graph, settings, Overrides.NONE.withVariables(values::variables), Map.of()),
                policy,
                Map.of(),
                Past.NONE,
                Instant.now());
        waits = new LocalWaits(admission, ticket, passed);
    }

    /** From any thread. */
    public void kill(String why) {
        events.add(() -> admission.tell(ticket, run -> run.kill(why, Instant.now())));
    }

    /** Returns when the run has ended. */
    public Status execute(AttemptRunner runner, Path directory) throws IOException, InterruptedException {
        while (true) {
            waits.act(runner, (task, check) -> start(task, check, runner, directory), Instant.now());
            admission.tell(ticket, run -> timeouts.enforce(run, Instant.now()));
            for (Decision decision : admission.advance(Instant.now())) {
                carryOut(decision.change(), runner, directory);
            }
            if (ticket.run().status().isFinal() && !waits.isChecking()) {
                return ticket.run().status();
            }
            for (JobOutput output : outputs.values()) {
                // A quick job prints before the run has heard that it started.
                if (ticket.run().state(output.job()).status() != Status.QUEUED) {
                    output.showNewLines(screen);
                }
            }
            screen.refresh(ticket.run().graph());
            for (var event = events.poll(REFRESH_MILLIS, TimeUnit.MILLISECONDS); event != null; event = events.poll()) {
                event.run();
            }
        }
    }

    private void carryOut(Change change, AttemptRunner runner, Path directory) throws IOException {
        Placement before = change.before().livePlacement();
        Placement after = change.after().livePlacement();
        if (before == null && after != null) {
            var job = ticket.run().specOf(change.node(), change.after().attempt());
            watch(start(after.task(), job, runner, directory), change.node());
        } else if (before != null && after == null) {
            Objects.requireNonNull(outputs.remove(before.task())).showRest(screen);
            runner.forget(before.task());
        } else if (after != null && change.reached(Status.KILLING)) {
            runner.kill(after.task());
        }
        screen.show(change);
        waits.observe(change);
        timeouts.observe(change);
    }

    private Attempt start(long task, JobSpec job, AttemptRunner runner, Path directory) {
        var secrets = JobSecrets.from(vault, usedSecrets);
        Attempt attempt = runner.start(task, job.withoutUnusedVariables(), directory, secrets);
        usedSecrets.addAll(secrets.hidden());
        return attempt;
    }

    private void watch(Attempt attempt, Node job) {
        long task = attempt.task();
        outputs.put(task, new JobOutput(job, attempt.log()));
        attempt.startedAt().ifPresent(at -> events.add(() -> admission.started(task, at, Instant.now())));
        var unused =
                attempt.result().thenAccept(result -> events.add(() -> admission.ended(task, result, Instant.now())));
    }
}
