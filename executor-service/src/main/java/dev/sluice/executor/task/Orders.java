package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.executor.fetch.SecretFetcher;
import dev.sluice.executor.home.Home;
import dev.sluice.executor.shipping.LogShipper;
import dev.sluice.executor.workspace.Disk;
import dev.sluice.executor.workspace.Workspaces;
import dev.sluice.platform.messaging.Handler;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.platform.messaging.Subscription;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Reads this executor's orders. Heartbeats begin only when it knows all that it holds and can hear the answer, because
 * the scheduler acts on what a heartbeat leaves out.
 */
@Component
class Orders implements SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(Orders.class);
    private static final Duration HEARTBEAT = Duration.ofMillis(500);
    private static final int BEATS_UNTIL_IDLE = 20;
    private static final Duration SWEEP = Duration.ofMinutes(1);

    private final Messages messages;
    private final Home home;
    private final Tasks tasks;
    private final Reports reports;
    private final Workspaces workspaces;
    private final Disk disk;
    private final SecretFetcher secrets;
    private final LogShipper shipper;
    private final Departure departure;
    private final Environment settings;
    private final ScheduledExecutorService timer =
            Executors.newScheduledThreadPool(3, new CustomizableThreadFactory("heartbeat-"));
    private volatile @Nullable Subscription subscription;
    private long idleBeats;

    Orders(
            Messages messages,
            Home home,
            Tasks tasks,
            Reports reports,
            Workspaces workspaces,
            Disk disk,
            SecretFetcher secrets,
            LogShipper shipper,
            Departure departure,
            Environment settings) {
        this.messages = messages;
        this.home = home;
        this.tasks = tasks;
        this.reports = reports;
        this.workspaces = workspaces;
        this.disk = disk;
        this.secrets = secrets;
        this.shipper = shipper;
        this.departure = departure;
        this.settings = settings;
    }

    @Override
    public void start() {
        try {
            tasks.recover();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Subscription opened =
                messages.subscribe(Topic.TASKS, home.executorId(), Handler.of(this::obey, this::failTaskOf));
        subscription = opened;
        var unused = opened.positioned().thenRun(() -> {
            shipper.start();
            every(HEARTBEAT, () -> {
                disk.measure();
                if (isBeatDue()) {
                    beat();
                }
            });
        });
        every(SWEEP, workspaces::sweep);
        every(HEARTBEAT, disk::makeRoom);
    }

    @Override
    public void stop() {
        Subscription open = subscription;
        subscription = null;
        timer.shutdownNow();
        if (open != null) {
            open.close();
        }
        tasks.stop();
    }

    @Override
    public boolean isRunning() {
        return subscription != null;
    }

    @Override
    public Health health() {
        Subscription open = subscription;
        return open != null && open.positioned().isDone()
                ? Health.up().build()
                : Health.outOfService().withDetail("waitingFor", "Kafka").build();
    }

    /** With nothing to tell for a while, every other one will do. */
    private boolean isBeatDue() {
        idleBeats = tasks.all().isEmpty() && !departure.isUnderWay() ? idleBeats + 1 : 0;
        return idleBeats < BEATS_UNTIL_IDLE || idleBeats % 2 == 0;
    }

    private void beat() {
        reports.heartbeat(
                tasks.all(), settings.getRequiredProperty("local.server.port", Integer.class), departure.isUnderWay());
    }

    private void obey(List<Order> orders) {
        List<Order.Start> starts =
                orders.stream().flatMap(order -> order.carried().stream()).toList();
        if (!starts.isEmpty() && disk.measure()) {
            // Ahead of any refusal, or the scheduler would send the job straight back.
            beat();
        }
        reports.expect(starts);
        for (Order order : orders) {
            try {
                obey(order);
            } catch (IOException e) {
                log.error(
                        "An order ({}) could not be carried out",
                        order.getClass().getSimpleName(),
                        e);
            }
        }
    }

    private void obey(Order order) throws IOException {
        if (order instanceof Order.Start start) {
            tasks.start(start, false);
        } else if (order instanceof Order.Prepare prepare) {
            tasks.prepare(prepare);
        } else if (order instanceof Order.Confirm confirm) {
            tasks.confirm(confirm.key());
        } else if (order instanceof Order.Errand errand) {
            tasks.start(errand.start(), true);
        } else if (order instanceof Order.Kill kill) {
            tasks.kill(kill.task());
        } else if (order instanceof Order.Receipt receipt) {
            receipt.tasks().forEach(tasks::receipt);
        } else if (order instanceof Order.Release release) {
            workspaces.release(release.run(), release.keep());
            if (!release.keep()) {
                secrets.forgetRun(release.run());
            }
        } else if (order instanceof Order.Drained) {
            departure.allow();
        } else if (order instanceof Order.LogReceipt receipt) {
            shipper.accept(receipt.logs());
        }
    }

    private void failTaskOf(JsonNode order) {
        String kind = order.path("kind").asString("");
        boolean errand = kind.equals(Order.Errand.class.getSimpleName());
        JsonNode task = (errand ? order.path("start") : order).path("task");
        if ((errand || kind.equals(Order.Start.class.getSimpleName())) && task.isIntegralNumber()) {
            tasks.fail(
                    task.asLong(),
                    errand,
                    "Its executor could not handle the order for it. Fix: read the executor's log, and check that it runs"
                            + " the same version of Sluice as the scheduler.");
        }
    }

    private void every(Duration period, Runnable chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (RuntimeException e) {
                log.error("A regular chore failed, and will be tried again", e);
            }
        };
        var unused = timer.scheduleWithFixedDelay(guarded, 0, period.toMillis(), TimeUnit.MILLISECONDS);
    }
}
