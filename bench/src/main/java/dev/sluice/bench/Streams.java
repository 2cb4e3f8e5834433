package dev.sluice.bench;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Pauses and unpauses a run, and times each change from before its request until the last stream has it. Then it times
 * reads of that run, with a change every half second. Both with one stream, and with many that all get every event.
 */
final class Streams {
    private static final Duration BETWEEN_CHANGES = Duration.ofMillis(500);
    private static final int WARM_UP = 30;
    private static final String FLOW = "nodes: [{name: idle, type: wait, config: {event: never}}]";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Flow.Subscription> open = new CopyOnWriteArrayList<>();
    private final Semaphore heard = new Semaphore(0);
    private final Server server;
    private final long run;
    private boolean paused;

    private Streams(Server server, long run) {
        this.server = server;
        this.run = run;
    }

    static String measure(Server server, int streams, int changes) throws InterruptedException {
        String project = server.deploy(Map.of("idle", FLOW));
        var bench = new Streams(
                server,
                server.post(RunView.class, RunRequest.of(project, "idle"), "/runs")
                        .id());
        try {
            bench.openUpTo(1);
            bench.round(WARM_UP);
            String few = bench.round(changes);
            bench.openUpTo(streams);
            bench.round(WARM_UP);
            return few + System.lineSeparator() + bench.round(changes);
        } finally {
            bench.open.forEach(Flow.Subscription::cancel);
            server.post(RunView.class, Map.of(), "/runs/{id}/kill", bench.run);
        }
    }

    private void openUpTo(int streams) throws InterruptedException {
        var greeted = new Semaphore(0);
        while (open.size() < streams) {
            var lines = new Lines(line -> {
                if (line.startsWith("data: ") && line.contains("/runs/" + run + "\"")) {
                    heard.release();
                }
            });
            var unused = http.sendAsync(server.request("/events"), head -> {
                if (head.statusCode() == 200) {
                    lines.whenOpen = greeted::release;
                }
                return HttpResponse.BodySubscribers.fromLineSubscriber(lines);
            });
            Server.check(greeted.tryAcquire(30, TimeUnit.SECONDS), "Stream %d was not opened.", open.size());
        }
    }

    private String round(int changes) throws InterruptedException {
        var delays = new ArrayList<Long>();
        var reads = new ArrayList<Long>();
        for (int i = 0; i < changes; i++) {
            long began = change();
            awaitAll();
            delays.add(System.nanoTime() - began);
            Thread.sleep(BETWEEN_CHANGES.toMillis() / 2);
        }
        for (int i = 0; i < changes / 4 + 1; i++) {
            long until = change() + BETWEEN_CHANGES.toNanos();
            for (long began = System.nanoTime(); began < until; began = System.nanoTime()) {
                server.get(RunView.class, "/runs/{id}", run);
                reads.add(System.nanoTime() - began);
                Thread.sleep(5);
            }
            awaitAll();
        }
        return "With %d open: a change reaches all in %s; a read takes %s"
                .formatted(open.size(), spread(delays), spread(reads));
    }

    private long change() {
        long began = System.nanoTime();
        paused = !paused;
        server.post(RunView.class, Map.of(), "/runs/{id}/{command}", run, paused ? "pause" : "unpause");
        return began;
    }

    private void awaitAll() throws InterruptedException {
        Server.check(heard.tryAcquire(open.size(), 30, TimeUnit.SECONDS), "Not all %d streams heard.", open.size());
        Server.check(heard.availablePermits() == 0, "%d events too many came.", heard.availablePermits());
    }

    private static String spread(List<Long> nanos) {
        double[] millis =
                nanos.stream().mapToDouble(each -> each / 1e6).sorted().toArray();
        return String.format(
                Locale.ROOT,
                "%.1f ms (median), %.1f ms (99th percentile), %.1f ms (worst)",
                millis[millis.length / 2],
                millis[(millis.length - 1) * 99 / 100],
                millis[millis.length - 1]);
    }

    private final class Lines implements Flow.Subscriber<String> {
        private final Consumer<String> reader;
        private volatile Runnable whenOpen = () -> {};

        Lines(Consumer<String> reader) {
            this.reader = reader;
        }

        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            open.add(subscription);
            subscription.request(Long.MAX_VALUE);
            whenOpen.run();
        }

        @Override
        public void onNext(String line) {
            reader.accept(line);
        }

        /** A stream that ends is missed at the next change. */
        @Override
        public void onError(Throwable failure) {}

        @Override
        public void onComplete() {}
    }
}
