package dev.sluice.bench;

import dev.sluice.contracts.run.RunView;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Flow;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Pauses and unpauses a run, and times each change from before its request until the last stream has it. Then it times
 * reads of that run, with a change every half second. Both with one stream, and with many that all get every event.
 */
final class Streams {
    @Command(
            name = "streams",
            description = "How soon a status change reaches a stream, and the API's latency while many are open")
    static final class Measurement extends Benchmark {
        @Option(names = "--streams", defaultValue = "1000")
        private int streams;

        @Option(names = "--changes", defaultValue = "100")
        private int changes;

        @Override
        void measure(Server server) throws InterruptedException {
            var bench = new Streams(server, server.submit(server.deploy(Map.of("idle", FLOW)), "idle"));
            try {
                for (int count : List.of(1, streams)) {
                    bench.openUpTo(count);
                    bench.round(WARM_UP);
                    report("%s", bench.round(changes));
                }
            } finally {
                bench.open.forEach(Flow.Subscription::cancel);
                server.kill(bench.run);
            }
        }
    }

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
        var delays = new Timings();
        var reads = new Timings();
        for (int i = 0; i < changes; i++) {
            long began = change();
            awaitAll();
            delays.add(Timings.since(began));
            Thread.sleep(BETWEEN_CHANGES.toMillis() / 2);
        }
        for (int i = 0; i < changes / 4 + 1; i++) {
            long until = change() + BETWEEN_CHANGES.toNanos();
            for (long began = System.nanoTime(); began < until; began = System.nanoTime()) {
                server.get(RunView.class, "/runs/{id}", run);
                reads.add(Timings.since(began));
                Thread.sleep(5);
            }
            awaitAll();
        }
        return "With %d open: a change reaches all in %s; a read takes %s".formatted(open.size(), delays, reads);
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
