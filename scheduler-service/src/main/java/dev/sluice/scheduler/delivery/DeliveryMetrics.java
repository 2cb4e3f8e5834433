package dev.sluice.scheduler.delivery;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The courier does the counting, so that a scrape never waits for the database. */
final class DeliveryMetrics {
    private static final Duration COUNT_EVERY = Duration.ofSeconds(15);

    private final MeterRegistry meters;
    private final AtomicLong waiting = new AtomicLong();
    private long nextCount = System.nanoTime();

    DeliveryMetrics(MeterRegistry meters, Set<String> carriers) {
        this.meters = meters;
        meters.gauge("sluice.outbox.waiting", Tags.of("outbox", "deliveries"), waiting);
        for (String carrier : carriers) {
            counter(carrier, true);
            counter(carrier, false);
        }
    }

    void finished(String carrier, boolean delivered) {
        counter(carrier, delivered).increment();
    }

    void countNowAndThen(DeliveryQueue queue) {
        if (System.nanoTime() - nextCount >= 0) {
            nextCount = System.nanoTime() + COUNT_EVERY.toNanos();
            waiting.set(queue.size());
        }
    }

    private Counter counter(String carrier, boolean delivered) {
        return meters.counter("sluice.deliveries", "carrier", carrier, "outcome", delivered ? "delivered" : "given-up");
    }
}
