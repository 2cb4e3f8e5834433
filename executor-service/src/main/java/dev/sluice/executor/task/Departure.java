package dev.sluice.executor.task;

import dev.sluice.executor.workspace.Workspaces;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Holds up a stop until the executor has drained, for where its jobs would end with it, as in a container. It asks by
 * its heartbeats, so it needs no token, and the next start is not draining.
 */
@Component
final class Departure {
    private static final Logger log = LoggerFactory.getLogger(Departure.class);
    /** Longer than a take-over. With no scheduler for this long, no task can be on its way. */
    private static final int IDLE_SECONDS = 30;

    private final Tasks tasks;
    private final Workspaces workspaces;
    private final Duration patience;
    private final Semaphore allowed = new Semaphore(0);
    private volatile boolean underWay;

    Departure(
            Tasks tasks,
            Workspaces workspaces,
            @Value("${sluice.executor.drain-on-stop}") @DurationUnit(ChronoUnit.SECONDS) Duration patience) {
        this.tasks = tasks;
        this.workspaces = workspaces;
        this.patience = patience;
    }

    boolean isUnderWay() {
        return underWay;
    }

    /** The scheduler has no more use for it. It says so after each heartbeat, so this can wait for the last log. */
    void allow() {
        if (underWay && tasks.all().isEmpty()) {
            allowed.release();
        }
    }

    /** The event comes before any part of the executor is stopped. */
    @EventListener(ContextClosedEvent.class)
    void drain() throws InterruptedException {
        if (patience.toSeconds() <= 0) {
            return;
        }
        log.info("Draining for up to {} s before stopping", patience.toSeconds());
        underWay = true;
        int idle = 0;
        for (long waited = 0; waited < patience.toSeconds(); waited++) {
            idle = tasks.all().isEmpty() && workspaces.openRuns().isEmpty() ? idle + 1 : 0;
            if (idle > IDLE_SECONDS || allowed.tryAcquire(1, TimeUnit.SECONDS)) {
                log.info("Drained");
                return;
            }
        }
        log.warn(
                "Stopping with {} tasks and {} runs left, as sluice.executor.drain-on-stop has passed",
                tasks.all().size(),
                workspaces.openRuns().size());
    }
}
