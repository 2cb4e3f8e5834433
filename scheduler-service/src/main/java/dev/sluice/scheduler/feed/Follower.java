package dev.sluice.scheduler.feed;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.NestedExceptionUtils;

/**
 * A thread that takes up new events in rounds. The first event after a quiet spell is taken at once. After a round it
 * rests as long as it worked, so a burst comes in batches and leaves the processor to others.
 */
public abstract class Follower {
    protected static final Duration UNTIL_WOKEN = Duration.ofHours(1);

    private static final Duration LONGEST_REST = Duration.ofSeconds(1);
    /** A database or a broker that is starting is no news. */
    private static final int FAILURES_WORTH_A_WARNING = 5;

    private final Logger log = LoggerFactory.getLogger(getClass());
    private final Semaphore news = new Semaphore(0);
    private final Duration shortestRest;
    private final Thread thread;
    private volatile boolean stopped;
    private int failures;

    protected Follower(String name, Duration shortestRest) {
        this.shortestRest = shortestRest;
        this.thread = new Thread(this::follow, name);
        thread.setDaemon(true);
    }

    /** @return how long to wait for the next round if nothing {@linkplain #wake wakes} it */
    protected abstract Duration round() throws InterruptedException;

    /** On its own thread, after the last round. */
    protected void finish() {}

    public final void wake() {
        if (news.availablePermits() == 0) {
            news.release();
        }
    }

    @EventListener(ApplicationReadyEvent.class)
    final void start() {
        thread.start();
    }

    @EventListener(ContextClosedEvent.class)
    final void stop() {
        stopped = true;
        thread.interrupt();
    }

    private void follow() {
        try {
            while (!stopped) {
                news.drainPermits();
                long began = System.nanoTime();
                Duration patience = tryRound();
                long worked = System.nanoTime() - began;
                long rest = Math.max(shortestRest.toNanos(), Math.min(worked, LONGEST_REST.toNanos()));
                TimeUnit.NANOSECONDS.sleep(rest);
                var unused = news.tryAcquire(patience.toNanos() - rest, TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException closing) {
            // The thread ends here.
        } finally {
            var unused = Thread.interrupted();
            finish();
        }
    }

    private Duration tryRound() throws InterruptedException {
        try {
            Duration patience = round();
            if (failures >= FAILURES_WORTH_A_WARNING) {
                log.info("Events are passed on again");
            }
            failures = 0;
            return patience;
        } catch (RuntimeException e) {
            if (++failures == FAILURES_WORTH_A_WARNING && !stopped) {
                log.warn(
                        "Events are held back: {}",
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
            Thread.sleep(LONGEST_REST.toMillis());
            return Duration.ZERO;
        }
    }
}
