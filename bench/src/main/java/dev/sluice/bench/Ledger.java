package dev.sluice.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** A file in which each job's own process notes when it ran. So no figure rests on what the server says of itself. */
final class Ledger implements AutoCloseable {
    static final String SCRIPT = "stamp.sh";

    private final Path folder = Files.createTempDirectory("sluice-bench");
    private final Path file = folder.resolve("ledger");

    Ledger() throws IOException {
        Files.writeString(folder.resolve(SCRIPT), script());
    }

    /** Holds the script too. */
    Path folder() {
        return folder;
    }

    /** It needs GNU date. */
    String script() {
        return "exec date \"+$1 $2 %%s.%%N\" >> '%s'\n".formatted(file);
    }

    static String command(String run, String job) {
        return "sh %s %s %s".formatted(SCRIPT, run, job);
    }

    void clear() throws IOException {
        Files.writeString(file, "");
    }

    List<String> lines() {
        try {
            return Files.readAllLines(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Checks that these runs' jobs, and no others, ran once each and after their parents. */
    Instant lastStampOf(Map<Long, Shape> runs) {
        var stamps = new HashMap<String, Instant>();
        for (String line : lines()) {
            int gap = line.lastIndexOf(' ');
            Instant stamp = instantOf(line.substring(gap + 1));
            Server.check(stamps.put(line.substring(0, gap), stamp) == null, "A job ran twice: %s", line);
        }
        int jobs = runs.values().stream().mapToInt(Shape::jobs).sum();
        Server.check(stamps.size() == jobs, "%d jobs ran.", stamps.size());
        runs.forEach((run, shape) -> shape.parents().forEach((job, parents) -> {
            Instant stamp = stamps.get(run + " " + job);
            Server.check(
                    stamp != null && parents.stream().allMatch(other -> stamp.isAfter(stamps.get(run + " " + other))),
                    "Job %s did not run, or not after its parents.",
                    job);
        }));
        return Collections.max(stamps.values());
    }

    /** @param stamp what {@code date +%s.%N} prints */
    static Instant instantOf(String stamp) {
        int point = stamp.indexOf('.');
        return Instant.ofEpochSecond(
                Long.parseLong(stamp.substring(0, point)), Long.parseLong(stamp.substring(point + 1)));
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(folder);
    }
}
