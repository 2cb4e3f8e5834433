package dev.sluice.bench;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What a server on this machine uses, as Linux tells it. A benchmark takes it as a mixin. */
final class ServerProcess {
    private static final Duration SETTLING = Duration.ofSeconds(10);

    @Option(names = "--pid", required = true, description = "Of the server, which has to be on this machine")
    private long pid;

    long pid() {
        return pid;
    }

    long residentMebibytes() {
        return status("VmRSS") / 1024;
    }

    /** Counting the live heap makes the server collect its garbage, so nothing should be timed meanwhile. */
    String footprint() {
        return String.format(
                Locale.ROOT,
                "%.1f MiB of live heap, %d MiB resident, %d threads, %d open files",
                liveHeapBytes() / 1048576.0,
                residentMebibytes(),
                status("Threads"),
                openFiles());
    }

    private long liveHeapBytes() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        try (var histogram = new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram")
                .start()
                .inputReader()) {
            return histogram
                    .lines()
                    .filter(line -> line.startsWith("Total"))
                    .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("jcmd cannot reach process " + pid + "."));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long openFiles() {
        try (Stream<Path> files = Files.list(proc("fd"))) {
            return files.count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The processor time that it and its children, such as PostgreSQL, take once they have settled. */
    String usageOver(int seconds) throws InterruptedException {
        Thread.sleep(SETTLING.toMillis());
        Map<Long, Duration> before = times();
        Server.sleepUntil(Instant.now().plusSeconds(seconds));
        var percent = new HashMap<Long, Double>();
        times().forEach((id, time) -> percent.put(
                id, time.minus(before.getOrDefault(id, Duration.ZERO)).toMillis() / (10.0 * seconds)));
        double all = percent.values().stream().mapToDouble(Double::doubleValue).sum();
        double own = percent.getOrDefault(pid, 0.0);
        return String.format(
                Locale.ROOT,
                "%.2f%% of a core over %d s (the server %.2f%%, its %d child processes %.2f%%)",
                all,
                seconds,
                own,
                percent.size() - 1,
                all - own);
    }

    /** A child that ends before the second reading is not counted. */
    private Map<Long, Duration> times() {
        ProcessHandle server = ProcessHandle.of(pid)
                .orElseThrow(() -> new IllegalArgumentException("There is no process " + pid + " on this machine."));
        return Stream.concat(Stream.of(server), server.descendants())
                .flatMap(process ->
                        process.info().totalCpuDuration().map(time -> Map.entry(process.pid(), time)).stream())
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private long status(String key) {
        try (Stream<String> lines = Files.lines(proc("status"))) {
            return lines.filter(line -> line.startsWith(key + ":"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .findFirst()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path proc(String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }
}
