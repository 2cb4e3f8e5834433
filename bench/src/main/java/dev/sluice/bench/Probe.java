package dev.sluice.bench;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** The calls of people who watch a busy server. */
final class Probe {
    private static final Duration PAUSE = Duration.ofMillis(20);

    interface Work {
        void run() throws InterruptedException;
    }

    private final Map<String, Runnable> calls = new LinkedHashMap<>();

    Probe(Server server, String project, String flow, long run) {
        for (String path : List.of(
                "/runs/{id}", "/runs/{id}/queued", "/runs?unfinished=true", "/overview", "/pools", "/executors")) {
            calls.put(path, () -> server.get(byte[].class, path, run));
        }
        Ajax ajax = server.ajax();
        calls.put("fetchexecflow", () -> ajax.call("/executor?ajax=fetchexecflow&execid={run}", run));
        calls.put("getRunning", () -> ajax.call("/executor?ajax=getRunning&project={p}&flow={f}", project, flow));
        // The first call of each kind loads classes.
        calls.values().forEach(Runnable::run);
    }

    /** Keeps making them until the work is done, and prints how long each kind took. */
    void during(Work work) throws InterruptedException {
        var timings = new LinkedHashMap<String, Timings>();
        var all = new Timings();
        var done = new AtomicBoolean();
        Runnable caller = () -> {
            while (!done.get()) {
                calls.forEach((name, call) -> {
                    all.time(() ->
                            timings.computeIfAbsent(name, key -> new Timings()).time(call));
                    LockSupport.parkNanos(PAUSE.toNanos());
                });
            }
        };
        CompletableFuture<Void> calling = CompletableFuture.runAsync(caller, Clients::start);
        try {
            work.run();
        } finally {
            done.set(true);
        }
        calling.join();
        timings.forEach((name, times) -> Benchmark.report("  %-24s %4d calls: %s", name, times.count(), times));
        Benchmark.report("  %-24s %4d calls: %s", "All", all.count(), all);
    }
}
