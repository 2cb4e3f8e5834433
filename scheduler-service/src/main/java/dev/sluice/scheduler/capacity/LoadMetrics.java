package dev.sluice.scheduler.capacity;

import dev.sluice.flow.admission.Census;
import dev.sluice.flow.admission.Demand;
import dev.sluice.scheduler.fleet.ExecutorStatus;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.Term;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** Queues and slots. The leader counts them every few seconds, which costs a job nothing. A standby shows zeros. */
@Component
final class LoadMetrics implements Duty.Factory {
    private static final Duration COUNT_EVERY = Duration.ofSeconds(5);
    /** For the queues that no executor has served: a flow can name any, and labels have to stay few. */
    private static final String UNKNOWN_QUEUE = "(unknown)";

    private final MultiGauge queued;
    private final AtomicLong executors = new AtomicLong();
    private final AtomicLong draining = new AtomicLong();
    private final AtomicLong slots = new AtomicLong();
    private final AtomicLong busy = new AtomicLong();

    LoadMetrics(MeterRegistry meters) {
        queued = MultiGauge.builder("sluice.jobs.queued").register(meters);
        meters.gauge("sluice.executors", Tags.of("state", "open"), executors);
        meters.gauge("sluice.executors", Tags.of("state", "draining"), draining);
        meters.gauge("sluice.slots", slots);
        meters.gauge("sluice.slots.busy", busy);
        clear();
    }

    @Override
    public Duty begin(Term term, Instant began) {
        return new Duty() {
            private long nextCount = System.nanoTime();

            @Override
            public void act(Instant now) {
                if (System.nanoTime() - nextCount >= 0) {
                    nextCount = System.nanoTime() + COUNT_EVERY.toNanos();
                    count(term);
                }
            }

            @Override
            public void end() {
                clear();
            }
        };
    }

    private void count(Term term) {
        Census census = term.census();
        List<ExecutorStatus> known = term.executors();
        List<ExecutorStatus> active =
                known.stream().filter(ExecutorStatus::active).toList();
        List<ExecutorStatus> open = active.stream()
                .filter(executor -> !term.capacity().isDraining(executor.id()))
                .toList();
        executors.set(open.size());
        draining.set(active.size() - open.size());
        slots.set(open.stream().mapToLong(ExecutorStatus::slots).sum());
        busy.set(open.stream()
                .mapToLong(executor -> census.atWorkOn(executor.id()).count())
                .sum());

        Map<String, Long> depths = noneQueued();
        known.forEach(executor -> executor.advert().queues().forEach(queue -> depths.put(queue, 0L)));
        census.waiting().stream()
                .map(job -> job.demand().queue())
                .forEach(queue -> depths.merge(depths.containsKey(queue) ? queue : UNKNOWN_QUEUE, 1L, Long::sum));
        show(depths);
    }

    private void clear() {
        List.of(executors, draining, slots, busy).forEach(gauge -> gauge.set(0));
        show(noneQueued());
    }

    private static Map<String, Long> noneQueued() {
        return new HashMap<>(Map.of(Demand.DEFAULT_QUEUE, 0L, UNKNOWN_QUEUE, 0L));
    }

    private void show(Map<String, Long> depths) {
        queued.register(
                depths.entrySet().stream()
                        .map(depth -> MultiGauge.Row.of(Tags.of("queue", depth.getKey()), depth.getValue()))
                        .toList(),
                true);
    }
}
