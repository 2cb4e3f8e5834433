package dev.sluice.scheduler.loop;

import dev.sluice.contracts.execution.Topic;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

@Component
final class LoopMetrics {
    private final Timer commits;
    private final Counter setAside;
    private final Counter lostAttempts;
    private final Map<Status, Counter> endedRuns = new EnumMap<>(Status.class);
    private final Map<Status, Counter> endedNodes = new EnumMap<>(Status.class);
    private final AtomicInteger leading = new AtomicInteger();
    private final AtomicInteger unfinishedRuns = new AtomicInteger();

    LoopMetrics(MeterRegistry meters) {
        this.commits = meters.timer("sluice.scheduler.commits");
        meters.gauge("sluice.scheduler.leading", leading);
        meters.gauge("sluice.runs.unfinished", unfinishedRuns);
        // A counter that appeared with its first event would show no increase, and raise no alert.
        this.setAside = meters.counter("sluice.messages.set.aside", "topic", Topic.REPORTS.name());
        this.lostAttempts = meters.counter("sluice.attempts.lost");
        for (Status status : Status.values()) {
            if (status.isFinal()) {
                endedRuns.put(status, meters.counter("sluice.runs.ended", "status", status.name()));
                endedNodes.put(status, meters.counter("sluice.attempts.ended", "status", status.name()));
            }
        }
    }

    void leading(boolean isLeading) {
        leading.set(isLeading ? 1 : 0);
        unfinishedRuns.set(0);
    }

    void stored(long nanos, int unfinished) {
        commits.record(nanos, TimeUnit.NANOSECONDS);
        unfinishedRuns.set(unfinished);
    }

    void ended(Change change) {
        Map<Status, Counter> ends = change.node().isRoot() ? endedRuns : endedNodes;
        Objects.requireNonNull(ends.get(change.after().status())).increment();
    }

    Counter lostAttempts() {
        return lostAttempts;
    }

    void setAside() {
        setAside.increment();
    }
}
