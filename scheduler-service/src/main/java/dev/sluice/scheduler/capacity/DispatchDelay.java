package dev.sluice.scheduler.capacity;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Placement;
import dev.sluice.flow.engine.Status;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.Term;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** The time from giving a job a slot to the first news of it, on the leader's clock alone. */
@Component
final class DispatchDelay implements Duty.Factory {
    private final Timer delay;

    DispatchDelay(MeterRegistry meters) {
        delay = Timer.builder("sluice.dispatch.delay")
                .serviceLevelObjectives(LongStream.of(10, 25, 50, 100, 250, 1_000, 5_000, 30_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
    }

    @Override
    public Duty begin(Term term, Instant now) {
        return new Duty() {
            private final Map<Long, Long> placedAt = new HashMap<>();

            @Override
            public void observe(LiveRun run, Change change) {
                Placement before = change.before().livePlacement();
                Placement after = change.after().livePlacement();
                if (before == null && after != null) {
                    placedAt.put(after.task(), System.nanoTime());
                } else if (before != null && (after == null || change.after().status() != Status.QUEUED)) {
                    Long since = placedAt.remove(before.task());
                    if (since != null) {
                        delay.record(System.nanoTime() - since, TimeUnit.NANOSECONDS);
                    }
                }
            }
        };
    }
}
