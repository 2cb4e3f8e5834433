package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.contracts.log.LogRange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The large log is a file of varied lines that the job prints, so that it packs no better than a real one. */
@Command(
        name = "logs",
        description = "How fast a large log is stored and read, and how soon a line reaches a live reader."
                + " Run it on the server's machine.")
final class Logs extends Benchmark {
    private static final Pattern STAMP = Pattern.compile("stamp=(\\d+\\.\\d{9})");
    private static final int LINES = 200;
    private static final int SAMPLE_BYTES = 8 << 20;
    private static final String FLOW = "nodes: [{name: talk, type: shell, config: {script: '%s'}}]";

    @Option(names = "--mebibytes", defaultValue = "1023", description = "Rounded down to a multiple of 8")
    private int mebibytes;

    private final byte[] sample = sample();

    @Override
    void measure(Server server) throws IOException, InterruptedException {
        follow(server);
        Path file = Files.write(Files.createTempFile("sluice-bench-", ".log"), sample);
        try {
            int copies = mebibytes / (SAMPLE_BYTES >> 20);
            long run = store(server, "for i in $(seq %d); do cat \"%s\"; done".formatted(copies, file), copies);
            download(server, run, copies);
            for (int length : new int[] {64 << 10, 1 << 20}) {
                readRanges(server, run, (long) copies * SAMPLE_BYTES, length);
            }
        } finally {
            Files.delete(file);
        }
    }

    private static void follow(Server server) throws IOException, InterruptedException {
        String script = "sleep 1; for i in $(seq %d); do date +stamp=%%s.%%N; sleep 0.047; done".formatted(LINES);
        long run = server.submit(server.deploy(Map.of("steady", FLOW.formatted(script))), "steady");
        var delays = new Timings();
        var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try (var lines = http.send(
                        server.request("/runs/" + run + "/log/tail?job=talk"), HttpResponse.BodyHandlers.ofLines())
                .body()) {
            lines.flatMap(line -> STAMP.matcher(line).results())
                    .map(stamp -> Duration.between(Ledger.instantOf(stamp.group(1)), Instant.now()))
                    .forEach(delay -> delays.add(delay.toNanos() / 1e6));
        }
        Server.check(delays.count() == LINES, "%d lines came. The job needs GNU date.", delays.count());
        report("A line reached a live reader after %s", delays);
    }

    private static long store(Server server, String script, int copies) throws InterruptedException {
        String project = server.deploy(Map.of("loud", FLOW.formatted(script)));
        long began = System.nanoTime();
        long run = server.submit(project, "loud");
        server.awaitSuccess(run);
        Server.await("the log to be stored", () -> range(server, run, 0, 4).state() == LogRange.State.COMPLETE);
        double seconds = Timings.since(began) / 1000;
        long size = range(server, run, 0, 4).size();
        Server.check(size == (long) copies * SAMPLE_BYTES, "The log has %d bytes.", size);
        report(
                "A log of %d MiB was stored %.1f s after the submit: %.0f MB/s",
                size >> 20, seconds, size / 1e6 / seconds);
        return run;
    }

    private void download(Server server, long run, int copies) {
        var expected = new CRC32();
        for (int i = 0; i < copies; i++) {
            expected.update(sample);
        }
        var found = new CheckedOutputStream(OutputStream.nullOutputStream(), new CRC32());
        long began = System.nanoTime();
        long size = server.api()
                .get()
                .uri("/runs/{run}/log/download?job=talk", run)
                .exchangeForRequiredValue((request, reply) -> reply.getBody().transferTo(found));
        double seconds = Timings.since(began) / 1000;
        Server.check(found.getChecksum().getValue() == expected.getValue(), "The log of run %d differs.", run);
        report("It was downloaded whole at %.0f MB/s", size / 1e6 / seconds);
    }

    private void readRanges(Server server, long run, long size, int length) {
        var places = new Random(length);
        String twice = new String(sample, US_ASCII).repeat(2);
        var timings = new Timings();
        for (int i = 0; i < 200; i++) {
            long offset = places.nextLong(size - length);
            long began = System.nanoTime();
            String text = range(server, run, offset, length).text();
            timings.add(Timings.since(began));
            boolean right = text.length() == length && twice.startsWith(text, (int) (offset % SAMPLE_BYTES));
            Server.check(right, "The range at %d differs.", offset);
        }
        report("%d KiB from anywhere in it took %s", length >> 10, timings);
    }

    private static LogRange range(Server server, long run, long offset, int length) {
        return server.get(
                LogRange.class, "/runs/{run}/log?job=talk&offset={offset}&length={length}", run, offset, length);
    }

    private static byte[] sample() {
        var random = new SplittableRandom(1);
        String[] steps = {
            "Finished task", "Fetched block", "Committed batch", "Retrying \"orders\" partition", "Spilled map"
        };
        var text = new StringBuilder();
        for (Instant at = Instant.EPOCH; text.length() < SAMPLE_BYTES; at = at.plusMillis(random.nextInt(50))) {
            text.append("%s INFO [worker-%d] %s %d (id %x) in %d ms on 10.0.%d.%d, %d rows\n"
                    .formatted(
                            at,
                            random.nextInt(16),
                            steps[random.nextInt(steps.length)],
                            random.nextInt(100_000),
                            random.nextLong(),
                            random.nextInt(5000),
                            random.nextInt(4),
                            random.nextInt(256),
                            random.nextInt(1_000_000)));
        }
        return text.substring(0, SAMPLE_BYTES).getBytes(US_ASCII);
    }
}
