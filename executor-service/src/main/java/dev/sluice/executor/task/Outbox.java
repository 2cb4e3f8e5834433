package dev.sluice.executor.task;

import dev.sluice.contracts.execution.Report;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Sends reports in order, and as a rule at once.
 *
 * <p>Only while far more new jobs are at work than the machine has cores are reports gathered for a moment. The cores
 * are busy either way then, and one trip through Kafka and one commit for many reports leaves more of them to the jobs.
 */
final class Outbox {
    private static final int CROWD = 3 * Runtime.getRuntime().availableProcessors();
    private static final long NEW_FOR = Duration.ofSeconds(1).toNanos();
    private static final long GATHER_MILLIS = 20;

    private final Consumer<List<Report>> sender;

    /** When each task was taken that is new and has not ended, oldest first. */
    private final Map<Long, Long> newTasks = new LinkedHashMap<>();

    private final List<Report> gathered = new ArrayList<>();

    Outbox(Consumer<List<Report>> sender) {
        this.sender = sender;
    }

    synchronized void taken(long task) {
        newTasks.putIfAbsent(task, System.nanoTime());
    }

    synchronized void send(Report report) {
        if (report instanceof Report.Ended ended) {
            newTasks.remove(ended.task());
        }
        gathered.add(report);
        if (!isCrowded()) {
            flush();
        } else if (gathered.size() == 1) {
            CompletableFuture.delayedExecutor(GATHER_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(this::flush);
        }
    }

    private synchronized void flush() {
        sender.accept(gathered);
        gathered.clear();
    }

    private boolean isCrowded() {
        long now = System.nanoTime();
        for (var times = newTasks.values().iterator(); times.hasNext() && now - times.next() > NEW_FOR; ) {
            times.remove();
        }
        return newTasks.size() >= CROWD;
    }
}
