package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.schedule.LedgerEntry.Outcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** What came of due times, for all schedules together. */
@Component
final class ScheduleMetrics {
    private final Map<Outcome, Counter> dueTimes = new EnumMap<>(Outcome.class);
    private final Timer lateness;

    ScheduleMetrics(MeterRegistry meters) {
        for (Outcome outcome : Outcome.values()) {
            dueTimes.put(outcome, meters.counter("sluice.schedule.due", "outcome", outcome.name()));
        }
        lateness = Timer.builder("sluice.schedule.lateness")
                .serviceLevelObjectives(LongStream.of(10, 50, 250, 1_000, 5_000, 15_000, 60_000, 300_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
    }

    /** @param timedAt when the schedule got its timing. A run that was due before that is not late. */
    void recorded(Ledger.Row entry, Instant timedAt) {
        Objects.requireNonNull(dueTimes.get(entry.outcome()))
                .increment(Objects.requireNonNullElse(entry.count(), Ledger.MOST_COUNTED));
        if (entry.outcome() == Outcome.RAN && !entry.due().isBefore(timedAt)) {
            lateness.record(Duration.between(entry.due(), entry.recordedAt()));
        }
    }
}
