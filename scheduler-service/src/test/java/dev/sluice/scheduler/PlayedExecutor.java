package dev.sluice.scheduler;

import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.execution.Advert;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.platform.messaging.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** An executor's side of the talk over Kafka, played by the test. Its heartbeats list what the test has it hold. */
final class PlayedExecutor implements AutoCloseable {
    final String name = UUID.randomUUID().toString();
    final Set<Long> running = ConcurrentHashMap.newKeySet();
    final Set<Long> ended = ConcurrentHashMap.newKeySet();
    final Set<Long> runs = ConcurrentHashMap.newKeySet();
    volatile String boot = "first boot";
    volatile boolean silent;
    volatile boolean shortOfDisk;
    volatile boolean leaving;
    volatile Advert advert = Advert.PLAIN;

    private final Messages messages;
    private final List<Order> orders = new CopyOnWriteArrayList<>();
    private final Subscription subscription;
    private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();

    PlayedExecutor(Messages messages) {
        this.messages = messages;
        subscription = messages.subscribe(Topic.TASKS, name, batch -> batch.forEach(this::take));
        subscription.positioned().join();
        var unused = heart.scheduleWithFixedDelay(this::beat, 0, 100, TimeUnit.MILLISECONDS);
    }

    /** A start that was sent ahead counts from its confirmation. */
    private void take(Order order) {
        orders.add(order);
        if (order instanceof Order.Confirm confirm) {
            received(Order.Prepare.class).stream()
                    .filter(prepared -> prepared.key() == confirm.key())
                    .forEach(prepared -> orders.add(prepared.start()));
        }
    }

    private synchronized void beat() {
        if (!silent) {
            var atWork =
                    running.stream().map(task -> new Report.Running(task, true)).toList();
            send(heartbeat(Instant.now(), atWork));
        }
    }

    Report.Heartbeat heartbeat(Instant clock, List<Report.Running> atWork) {
        return new Report.Heartbeat(
                name,
                boot,
                name,
                0,
                8,
                clock,
                atWork,
                List.copyOf(ended),
                List.copyOf(runs),
                advert,
                shortOfDisk,
                leaving);
    }

    synchronized void send(Report report) {
        messages.send(Topic.REPORTS, name, report);
    }

    /** Waits for such an order, and takes it off the list. */
    <T extends Order> T next(Class<T> kind, Predicate<T> wanted) {
        T order = await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(10))
                .until(() -> received(kind).stream().filter(wanted).findFirst().orElse(null), Objects::nonNull);
        orders.remove(order);
        return order;
    }

    <T extends Order> List<T> received(Class<T> kind) {
        return orders.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    Order.Start nextTask(String job) {
        return next(Order.Start.class, start -> start.job().name().equals(job));
    }

    /** Takes the job's next task and holds it as running. */
    Order.Start begin(String job) {
        Order.Start start = nextTask(job);
        running.add(start.task());
        runs.add(start.workspace().run());
        return start;
    }

    void succeed(Order.Start task) {
        end(task, Outcome.SUCCEEDED, Map.of());
    }

    void fail(Order.Start task) {
        end(task, Outcome.FAILED, Map.of());
    }

    synchronized void end(Order.Start task, Outcome outcome, Map<String, String> outputs) {
        running.remove(task.task());
        ended.add(task.task());
        boolean good = outcome == Outcome.SUCCEEDED;
        var result = new AttemptResult(
                outcome,
                Scheduler.CLOCK.instant(),
                Scheduler.CLOCK.instant(),
                good ? 0 : 3,
                good ? null : "exit code 3",
                outputs);
        send(new Report.Ended(task.task(), result, 17));
    }

    @Override
    public void close() {
        heart.shutdownNow();
        subscription.close();
    }
}
