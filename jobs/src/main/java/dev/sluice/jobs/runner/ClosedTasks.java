package dev.sluice.jobs.runner;

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tasks of which only the note is left, to stop a repeated order from starting them. */
final class ClosedTasks {
    private static final System.Logger LOG = System.getLogger(ClosedTasks.class.getName());
    private static final Pattern FILE_OF_TASK = Pattern.compile("(\\d{1,18})\\..+");

    /** Twice the time for which the scheduler's order to start is valid. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(1);

    private final Path folder;
    private final SpareFiles spares;

    /** The times are the wall clock's, which also decides whether an order is late. */
    private final Map<Long, Instant> expiries = new ConcurrentHashMap<>();

    private final Queue<Map.Entry<Long, Instant>> oldestFirst = new ConcurrentLinkedQueue<>();

    ClosedTasks(Path folder, SpareFiles spares) {
        this.spares = spares;
        this.folder = folder;
    }

    void add(long task) {
        Instant expiry = Instant.now().plus(KEPT_FOR);
        expiries.put(task, expiry);
        oldestFirst.add(Map.entry(task, expiry));
    }

    void remove(long task) {
        expiries.remove(task);
    }

    boolean contains(long task) {
        return expiries.containsKey(task);
    }

    /** Goes through the folder: takes in the closed tasks, clears away what a crash left, and returns the others. */
    List<Long> findOpenTasks() throws IOException {
        var tasks = new TreeSet<Long>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
            for (Path file : listing) {
                Matcher name = FILE_OF_TASK.matcher(file.getFileName().toString());
                if (name.matches()) {
                    tasks.add(Long.valueOf(name.group(1)));
                }
            }
        }
        var open = new ArrayList<Long>();
        for (long task : tasks) {
            var files = new AttemptFiles(folder, task);
            if (!Files.exists(files.note())) {
                if (!mayBeAwaited(files.job())) {
                    files.deleteUnstarted();
                }
            } else if (Files.exists(files.job())) {
                open.add(files.task());
            } else {
                files.deleteAllButNote();
                add(files.task());
            }
        }
        return open;
    }

    /** A wrapper may still be on its way to a recent one. */
    private static boolean mayBeAwaited(Path job) throws IOException {
        return Files.exists(job)
                && Files.getLastModifiedTime(job)
                        .toInstant()
                        .isAfter(Instant.now().minus(KEPT_FOR));
    }

    /** For one thread. A deletion may wait for the disk, and no start waits for that. */
    void deleteExpiredNotes() {
        Instant now = Instant.now();
        while (!oldestFirst.isEmpty() && oldestFirst.element().getValue().isBefore(now)) {
            expiries.computeIfPresent(oldestFirst.remove().getKey(), (task, expiry) -> {
                if (expiry.isAfter(now)) {
                    return expiry;
                }
                deleteNote(task);
                return null;
            });
        }
    }

    private void deleteNote(long task) {
        try {
            spares.recycle(new AttemptFiles(folder, task).note());
        } catch (IOException e) {
            LOG.log(Level.WARNING, "The note of task " + task + " could not be deleted", e);
        }
    }
}
