package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The machine's living processes. Linux is asked through {@code /proc}, which tells groups, environments and zombies.
 * Elsewhere only parents are known.
 */
final class ProcessTable {
    private static final File PROC = new File("/proc");
    private static final boolean HAS_PROC = new File(PROC, "self/stat").exists();
    private static final long UNKNOWN = -1;

    record Entry(ProcessId id, long parent, long group) {}

    private ProcessTable() {}

    static List<Entry> all() {
        Stream<Long> pids = HAS_PROC
                ? Arrays.stream(Objects.requireNonNull(PROC.list()))
                        .filter(name -> Character.isDigit(name.charAt(0)))
                        .map(Long::valueOf)
                : ProcessHandle.allProcesses().map(ProcessHandle::pid);
        return pids.flatMap(pid -> find(pid).stream()).toList();
    }

    /** The process that made a claim, if it still lives. */
    static Optional<Entry> find(ProcessId claimed) {
        // Without /proc a wrapper can only note the time of its claim, which is just after its start.
        return find(claimed.pid())
                .filter(entry -> HAS_PROC
                        ? entry.id().start() == claimed.start()
                        : entry.id().start() <= claimed.start());
    }

    /** The value that a variable had when the process started its program. */
    static @Nullable String variable(ProcessId process, String name) {
        String environment = "\0" + read(process.pid(), "environ");
        String opening = "\0" + name + "=";
        int start = environment.indexOf(opening);
        int end = start < 0 ? -1 : environment.indexOf('\0', start + 1);
        return end < 0 ? null : environment.substring(start + opening.length(), end);
    }

    static void signal(ProcessId process, boolean forcibly) {
        // The handle is taken first and is tied to one process, so a reused pid is never signalled.
        ProcessHandle.of(process.pid())
                .filter(handle -> find(process).isPresent())
                .ifPresent(forcibly ? ProcessHandle::destroyForcibly : ProcessHandle::destroy);
    }

    static Optional<Entry> find(long pid) {
        if (!HAS_PROC) {
            return ProcessHandle.of(pid).map(ProcessTable::describe);
        }
        String stat = read(pid, "stat");
        // The fields that follow the program's name, which may hold spaces and brackets.
        String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 21);
        if (fields.length < 21 || isDead(fields[0], Integer.parseInt(fields[17]))) {
            return Optional.empty();
        }
        var id = new ProcessId(pid, Long.parseLong(fields[19]));
        return Optional.of(new Entry(id, Long.parseLong(fields[1]), Long.parseLong(fields[2])));
    }

    /** A process whose first thread has ended shows as a zombie while its other threads work on. */
    private static boolean isDead(String state, int threads) {
        return state.equals("X") || (state.equals("Z") && threads <= 1);
    }

    private static Entry describe(ProcessHandle process) {
        long start = process.info().startInstant().orElse(Instant.EPOCH).getEpochSecond();
        long parent = process.parent().map(ProcessHandle::pid).orElse(UNKNOWN);
        return new Entry(new ProcessId(process.pid(), start), parent, UNKNOWN);
    }

    /** Empty if the process has gone, or is another user's. */
    private static String read(long pid, String file) {
        Path path = Path.of("/proc/" + pid + "/" + file);
        try {
            // Most have gone, which is far quicker to ask than to find out by reading.
            return Files.exists(path) ? new String(Files.readAllBytes(path), ISO_8859_1) : "";
        } catch (IOException e) {
            return "";
        }
    }
}
