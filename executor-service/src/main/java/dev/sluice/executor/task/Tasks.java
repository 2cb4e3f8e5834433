package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.executor.fetch.ProjectCalls;
import dev.sluice.executor.fetch.SecretFetcher;
import dev.sluice.executor.shipping.LogShipper;
import dev.sluice.executor.workspace.WorkspaceException;
import dev.sluice.executor.workspace.Workspaces;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.jobs.runner.Attempt;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.jobs.runner.LastWords;
import dev.sluice.jobs.runner.Machine;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.NotFetchedException;
import dev.sluice.platform.problem.ApiException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * The tasks that this executor holds. It holds one from its first order until both the scheduler has its end and the
 * log service has its log. Orders come from one thread.
 */
@Component
class Tasks {
    private static final Logger log = LoggerFactory.getLogger(Tasks.class);

    /** A job that ends sooner than this costs the scheduler one report instead of two. */
    private static final long START_REPORT_DELAY_MILLIS = 25;

    private final AttemptRunner runner;
    private final Workspaces workspaces;
    private final ProjectCalls projects;
    private final SecretFetcher fetcher;
    private final LogShipper shipper;
    private final Reports reports;
    private final Map<Outcome, Counter> outcomes = new EnumMap<>(Outcome.class);
    private final Map<Long, Task> held = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("task-starts-"));
    private final ExecutorService tidier =
            Executors.newSingleThreadExecutor(new CustomizableThreadFactory("task-tidier-"));
    private volatile boolean stopped;

    Tasks(
            AttemptRunner runner,
            Workspaces workspaces,
            ProjectCalls projects,
            SecretFetcher fetcher,
            LogShipper shipper,
            Reports reports,
            MeterRegistry meters) {
        this.runner = runner;
        this.workspaces = workspaces;
        this.projects = projects;
        this.fetcher = fetcher;
        this.shipper = shipper;
        this.reports = reports;
        for (Outcome outcome : Outcome.values()) {
            String tag = outcome.name().toLowerCase(Locale.ROOT);
            outcomes.put(outcome, meters.counter("sluice.executor.attempts", "outcome", tag));
        }
        Gauge.builder("sluice.executor.running", this::countRunning).register(meters);
    }

    void recover() throws IOException {
        List<Attempt> found = runner.recover();
        if (!found.isEmpty()) {
            log.info("Took over {} attempts from before the restart", found.size());
        }
        found.forEach(attempt -> follow(hold(attempt.task()), attempt));
    }

    Collection<Task> all() {
        return held.values();
    }

    void start(Order.Start order, boolean errand) throws IOException {
        if (!order.boot().equals(Machine.boot())) {
            return;
        }
        Task known = held.get(order.task());
        if (known != null) {
            renew(known, order);
            reports.repeatEnd(known);
        } else if (isRefused(order)) {
            reports.refused(order.task());
        } else if (!runner.isClosed(order.task())) {
            CompletableFuture<Path> directory = openWorkspace(order);
            Task task = hold(order.task());
            task.errand = errand;
            task.order = order;
            reports.taken(task);
            var unused = directory.whenComplete((path, failure) -> {
                JobSecrets secrets = failure == null ? fetcher.forJobIn(order.workspace()) : JobSecrets.none();
                begin(task, order, path, secrets, failure);
            });
        }
    }

    void kill(long id) throws IOException {
        Task task = held.get(id);
        if (task == null && runner.isClosed(id) && !runner.isRefused(id)) {
            return;
        }
        kill(task == null ? hold(id) : task);
    }

    void receipt(long id) {
        Task task = held.get(id);
        if (task != null) {
            reports.receipted(task);
        }
    }

    /** Leaves every task as it is, for the next executor to take over. */
    void stop() {
        stopped = true;
        timer.shutdownNow();
        tidier.shutdownNow();
    }

    private boolean isRefused(Order.Start order) throws IOException {
        if (runner.isClosed(order.task())) {
            return runner.isRefused(order.task());
        }
        return Instant.now().isAfter(order.startBy()) && runner.refuse(order.task());
    }

    /** Whatever is wrong with an order fails its own attempt, which is better than having it repeated for ever. */
    private CompletableFuture<Path> openWorkspace(Order.Start order) {
        try {
            projects.noteToken(order);
            return workspaces.open(order.workspace());
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Task hold(long id) {
        return held.computeIfAbsent(id, Task::new);
    }

    private void renew(Task task, Order.Start order) {
        synchronized (task) {
            if (task.attempt == null) {
                task.order = order;
                projects.noteToken(order);
            }
        }
    }

    private void begin(Task task, Order.Start order, Path directory, JobSecrets secrets, @Nullable Throwable failure) {
        synchronized (task) {
            if (task.attempt != null || stopped) {
                return;
            }
            if (failure != null) {
                follow(task, runner.fail(task.id, explain(failure)));
                return;
            }
            try {
                Attempt attempt = runner.start(task.id, order.job(), directory, secrets);
                fetcher.noteUse(order.workspace(), secrets);
                follow(task, attempt);
            } catch (NotFetchedException missing) {
                var unused = fetcher.fetch(missing, secrets, () -> task.order)
                        .whenComplete((fetched, refusal) -> begin(task, order, directory, secrets, refusal));
            }
        }
    }

    private void kill(Task task) {
        synchronized (task) {
            Attempt attempt = task.attempt;
            if (attempt == null) {
                follow(task, runner.kill(task.id));
            } else if (attempt.result().isDone()) {
                reports.repeatEnd(task);
            } else {
                runner.kill(task.id);
            }
        }
    }

    private void follow(Task task, Attempt attempt) {
        task.attempt = attempt;
        task.order = null;
        CompletableFuture<?> shipped = task.errand ? attempt.result() : shipper.ship(attempt);
        var unused = attempt.result()
                .thenAccept(result -> end(task, attempt, result))
                .thenCompose(reported -> task.receipted)
                .runAfterBothAsync(shipped, () -> forget(task), tidier);
        if (!attempt.result().isDone() && !task.errand) {
            attempt.startedAt().ifPresent(at -> reportStartSoon(task, at));
        }
    }

    private void reportStartSoon(Task task, Instant at) {
        var unused = timer.schedule(() -> reports.started(task, at), START_REPORT_DELAY_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void end(Task task, Attempt attempt, AttemptResult result) {
        if (task.errand) {
            reports.ended(task, new Report.Ended(task.id, LastWords.explain(result, attempt.log()), 0));
            return;
        }
        reports.ended(
                task,
                new Report.Ended(
                        task.id,
                        result.having(attempt.properties()),
                        attempt.log().length()));
        Objects.requireNonNull(outcomes.get(result.outcome())).increment();
    }

    private void forget(Task task) {
        synchronized (task) {
            try {
                runner.forget(task.id);
            } catch (IOException e) {
                log.warn("The files of task {} stay until the next start: {}", task.id, e.toString());
            }
        }
        held.remove(task.id);
    }

    private long countRunning() {
        return held.values().stream()
                .map(task -> task.attempt)
                .filter(attempt -> attempt == null || !attempt.result().isDone())
                .count();
    }

    private static String explain(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof ApiException refusal) {
            return refusal.detail();
        }
        return cause instanceof WorkspaceException
                ? String.valueOf(cause.getMessage())
                : "The run's working directory could not be made: %s. Fix: check the executor's disk.".formatted(cause);
    }
}
