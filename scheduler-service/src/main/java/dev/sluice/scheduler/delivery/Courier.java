package dev.sluice.scheduler.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Has each stored delivery sent at least once. One whose trouble may pass is tried again after 1, 2, 4 seconds and so
 * on, up to 17 minutes. Each try has a thread of its own, and no destination gets more than a few of them.
 */
@Component
public final class Courier implements DisposableBean {
    private static final Logger log = LoggerFactory.getLogger(Courier.class);
    private static final int AT_ONCE = 256;
    private static final int MOST_DOUBLINGS = 10;
    private static final Duration RENEW_AFTER = DeliveryQueue.CLAIM_LASTS.dividedBy(3);
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);
    private static final Duration LOOK_SELDOM = Duration.ofSeconds(5);
    /** By then the next try of what was put off is so far away that some seconds do not matter. */
    private static final Duration QUIET = Duration.ofMinutes(1);

    /** Not the receiver's doing, so no reason to give up. */
    private static final Outcome FAULT = Outcome.notNow("a fault in the scheduler or its database");

    private final DeliveryQueue queue;
    private final Map<String, Carrier> carriers;
    private final DeliveryMetrics metrics;
    private final ExecutorService threads;
    private final Semaphore news = new Semaphore(0);

    /** What is being sent, with the {@link System#nanoTime} at which its claim was made or renewed. */
    private final Map<DeliveryQueue.Claimed, Long> held = new ConcurrentHashMap<>();

    Courier(DeliveryQueue queue, List<Carrier> carriers, MeterRegistry meters) {
        this.queue = queue;
        this.carriers = carriers.stream().collect(toMap(Carrier::name, carrier -> carrier));
        this.metrics = new DeliveryMetrics(meters, this.carriers.keySet());
        var factory = new CustomizableThreadFactory("courier-");
        // A thread that waits for a mail server cannot be interrupted.
        factory.setDaemon(true);
        this.threads = Executors.newCachedThreadPool(factory);
    }

    /** Says that there may be something to send. */
    public void wake() {
        news.release();
    }

    /** For a delivery that need not be stored with a batch of the loop. */
    public void add(Delivery delivery) {
        queue.add(delivery);
        wake();
    }

    /** Has what waits in this lane tried now, as if for the first time. */
    public void hurry(String lane) {
        queue.hurry(lane);
        wake();
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        threads.execute(this::claimUntilStopped);
    }

    @Override
    public void destroy() {
        threads.shutdownNow();
    }

    private void claimUntilStopped() {
        try {
            long lastNews = System.nanoTime();
            while (!threads.isShutdown()) {
                claim();
                boolean quiet = held.isEmpty() && System.nanoTime() - lastNews > QUIET.toNanos();
                if (news.tryAcquire((quiet ? LOOK_SELDOM : LOOK_EVERY).toMillis(), TimeUnit.MILLISECONDS)) {
                    news.drainPermits();
                    lastNews = System.nanoTime();
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void claim() {
        try {
            held.keySet().forEach(claimed -> held.computeIfPresent(claimed, this::keepClaim));
            for (DeliveryQueue.Claimed claimed : queue.claim(AT_ONCE - held.size(), held.keySet())) {
                held.put(claimed, System.nanoTime());
                threads.execute(() -> deliver(claimed));
            }
            metrics.countNowAndThen(queue);
        } catch (DataAccessException | RejectedExecutionException e) {
            log.debug("No deliveries can be claimed now", e);
        }
    }

    private long keepClaim(DeliveryQueue.Claimed claimed, long since) {
        if (System.nanoTime() - since < RENEW_AFTER.toNanos()) {
            return since;
        }
        queue.renew(claimed);
        return System.nanoTime();
    }

    private void deliver(DeliveryQueue.Claimed claimed) {
        try {
            Carrier carrier = requireNonNull(carriers.get(claimed.delivery().carrier()));
            Outcome outcome = carry(carrier, claimed);
            if (outcome.equals(FAULT) || (outcome.mayPass() && claimed.tries() < carrier.mostTries())) {
                queue.putOff(claimed, Duration.ofSeconds(1L << Math.min(claimed.tries() - 1, MOST_DOUBLINGS)));
            } else {
                finish(claimed, outcome);
            }
        } catch (DataAccessException e) {
            log.debug("A delivery is taken up again when its claim has run out", e);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            wake();
        }
    }

    /** Lets go of the delivery afterwards, so that no renewal can overwrite the time of its next try. */
    private Outcome carry(Carrier carrier, DeliveryQueue.Claimed claimed) throws InterruptedException {
        try {
            return carrier.carry(claimed.delivery(), claimed.tries());
        } catch (RuntimeException e) {
            log.error("Delivery {} could not be tried", claimed.delivery().key(), e);
            return FAULT;
        } finally {
            held.remove(claimed);
        }
    }

    private void finish(DeliveryQueue.Claimed claimed, Outcome outcome) {
        Delivery delivery = claimed.delivery();
        queue.remove(claimed);
        metrics.finished(delivery.carrier(), outcome.isDelivered());
        if (!outcome.isDelivered()) {
            log.warn(
                    "Gave up {} {} to {} after {} tries: {}",
                    delivery.carrier(),
                    Objects.toString(delivery.lane(), delivery.key().toString()),
                    delivery.destination(),
                    claimed.tries(),
                    outcome.error());
        }
    }
}
