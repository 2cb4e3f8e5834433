package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.executor.shipping.LogShipper;
import dev.sluice.executor.workspace.Disk;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.jobs.runner.Attempt;
import dev.sluice.jobs.runner.AttemptRunner;
import dev.sluice.jobs.runner.LastWords;
import dev.sluice.jobs.runner.Machine;
import dev.sluice.platform.trace.Traces;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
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
    private final Starter starter;
    private final LogShipper shipper;
    private final Reports reports;
    private final Disk disk;
    private final @Nullable Traces traces;
    private final Map<Outcome, Counter> outcomes = new EnumMap<>(Outcome.class);
    private final Map<Long, Task> held = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("task-starts-"));
    private final ExecutorService tidier =
            Executors.newSingleThreadExecutor(new CustomizableThreadFactory("task-tidier-"));

    private Order.@Nullable Prepare prepared;

    Tasks(
            AttemptRunner runner,
            Starter starter,
            LogShipper shipper,
            Reports reports,
            Disk disk,
            @Nullable Traces traces,
            MeterRegistry meters) {
        this.runner = runner;
        this.starter = starter;
        this.shipper = shipper;
        this.reports = reports;
        this.disk = disk;
        this.traces = traces;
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
            starter.renew(known, order);
            reports.repeatEnd(known);
        } else if (isRefused(order, errand)) {
            reports.refused(order.task());
        } else if (!runner.isClosed(order.task())) {
            Task task = hold(order.task());
            task.errand = errand;
            starter.start(task, traced(task, order), attempt -> follow(task, attempt));
        }
    }

    void prepare(Order.Prepare order) {
        prepared = order;
        Order.Start start = order.start();
        // A traced job is changed as it starts.
        if (start.boot().equals(Machine.boot())
                && !held.containsKey(start.task())
                && !isUnfit(start, false)
                && start.traceparent() == null) {
            starter.prepare(start);
        }
    }

    /** If its preparation was lost, the next heartbeat shows the task to be missing. */
    void confirm(long key) throws IOException {
        Order.Prepare order = prepared;
        if (order != null && order.key() == key) {
            prepared = null;
            start(order.start(), false);
        }
    }

    void kill(long id) throws IOException {
        Task task = held.get(id);
        if (task == null && runner.isClosed(id) && !runner.isRefused(id)) {
            return;
        }
        kill(task == null ? hold(id) : task);
    }

    /** Does nothing to a task that has started. */
    void fail(long id, boolean errand, String why) {
        if (!held.containsKey(id) && runner.isClosed(id)) {
            return;
        }
        Task task = hold(id);
        synchronized (task) {
            if (task.attempt == null) {
                task.errand = errand;
                follow(task, runner.fail(id, why));
            }
        }
    }

    void receipt(long id) {
        Task task = held.get(id);
        if (task != null) {
            reports.receipted(task);
        }
    }

    /** Leaves every task as it is, for the next executor to take over. */
    void stop() {
        starter.stop();
        timer.shutdownNow();
        tidier.shutdownNow();
    }

    private boolean isRefused(Order.Start order, boolean errand) throws IOException {
        if (runner.isClosed(order.task())) {
            return runner.isRefused(order.task());
        }
        return isUnfit(order, errand) && runner.refuse(order.task());
    }

    private boolean isUnfit(Order.Start order, boolean errand) {
        // An errand is never placed again, and needs next to no room.
        return Instant.now().isAfter(order.startBy()) || (disk.isShort() && !errand);
    }

    private Order.Start traced(Task task, Order.Start order) {
        if (traces == null || order.traceparent() == null) {
            return order;
        }
        var span = new JobSpan(traces, order);
        task.span = span;
        return span.passOn(order);
    }

    private Task hold(long id) {
        return held.computeIfAbsent(id, Task::new);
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
        JobSpan span = task.span;
        reports.ended(
                task,
                new Report.Ended(
                        task.id,
                        result.having(attempt.properties()),
                        attempt.log().length(),
                        span == null ? null : span.end(result)));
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
}
