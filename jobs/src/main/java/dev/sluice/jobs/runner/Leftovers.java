package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Finds out whether a brief job has left a process in its wrapper's group, which the next job must not share. Linux hands
 * out process ids in turn, so only those since the job's start need a look.
 */
final class Leftovers {
    private static final Path LAST_PID = Path.of("/proc/sys/kernel/ns_last_pid");
    private static final long UNKNOWN = -1;

    /** Too short for the ids to go all the way round. After a longer job, a new wrapper's cost does not matter. */
    private static final long BRIEF = Duration.ofSeconds(1).toNanos();

    private static final int MOST_LOOKS = 500;

    /** A moment, with the last process id that had been given out. */
    record Mark(long pid, long nanos) {

        static Mark now() {
            return new Mark(lastPid(), System.nanoTime());
        }

        private boolean isRecent() {
            return System.nanoTime() - nanos < BRIEF;
        }
    }

    /** By process id, so that jobs which overlap do not each read about all the others. */
    private final Map<Long, Long> groups = new HashMap<>();

    private Mark groupsSince = Mark.now();

    /** False also if it cannot be told. */
    synchronized boolean areNoneIn(long wrapper, Mark start) {
        if (start.pid() == UNKNOWN || !start.isRecent()) {
            return false;
        }
        if (!groupsSince.isRecent()) {
            groups.clear();
            groupsSince = start;
        }
        long pid = start.pid();
        // Until no new one appears, because one may fork and exit just before its turn.
        for (long last = lastPid(); pid != last; last = lastPid()) {
            if (last < pid || last - start.pid() > MOST_LOOKS) {
                return false;
            }
            while (pid < last) {
                if (isLeftIn(wrapper, ++pid)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isLeftIn(long wrapper, long pid) {
        if (groups.getOrDefault(pid, wrapper) != wrapper) {
            return false;
        }
        Optional<ProcessTable.Entry> process = ProcessTable.find(pid);
        process.ifPresent(it -> groups.put(pid, it.group()));
        return process.filter(it -> it.group() == wrapper && it.parent() != wrapper)
                .isPresent();
    }

    private static long lastPid() {
        // In one read: the file has nothing at any later offset.
        try (var file = Files.newInputStream(LAST_PID)) {
            var digits = new byte[16];
            return Long.parseLong(new String(digits, 0, file.read(digits), US_ASCII).strip());
        } catch (IOException notLinux) {
            return UNKNOWN;
        }
    }
}
