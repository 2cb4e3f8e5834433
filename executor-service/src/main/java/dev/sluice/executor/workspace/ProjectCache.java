package dev.sluice.executor.workspace;

import dev.sluice.contracts.execution.Workspace;
import dev.sluice.executor.home.Home;
import dev.sluice.jobs.workspace.ProjectFiles;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/**
 * Unpacked project versions, by digest. Past its size it drops those that have gone unused longest. It starts empty,
 * because only this process knows how each file has to look. A version that has been used also has a {@link Spare}.
 */
@Component
class ProjectCache implements AutoCloseable {
    private static final int THREADS = 4;
    /** Small versions would never reach the size, and each takes memory and inodes. */
    private static final int MOST_VERSIONS = 1000;

    /** The run that took the last spare starts its first jobs before the next one is filled. */
    private static final long SPARE_DELAY_MILLIS = 20;

    private final Downloads downloads;
    private final Trash trash;
    private final Path folder;
    private final long capacity;
    private final ExecutorService threads =
            Executors.newFixedThreadPool(THREADS, new CustomizableThreadFactory("workspace-"));
    private final ScheduledExecutorService ahead =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("workspace-spare-"));

    /** Least recently used first. */
    private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private static final class Entry {
        final Path folder;
        final CompletableFuture<ProjectFiles> files;

        @Nullable
        Spare spare;

        int users;
        boolean dropped;

        Entry(Path folder, CompletableFuture<ProjectFiles> files) {
            this.folder = folder;
            this.files = files;
        }

        boolean isUnpacked() {
            return files.isDone() && !files.isCompletedExceptionally();
        }

        boolean isQuickToCopy() {
            return isUnpacked() && files.join().isQuickToCopy();
        }

        long bytes() {
            return isUnpacked()
                    ? files.join().bytes() + (spare == null ? 0 : files.join().copiedBytes())
                    : 0;
        }
    }

    ProjectCache(
            Home home,
            Downloads downloads,
            Trash trash,
            MeterRegistry meters,
            @Value("${sluice.executor.cache-size}") DataSize capacity)
            throws IOException {
        this.downloads = downloads;
        this.trash = trash;
        this.capacity = capacity.toBytes();
        trash.discard(home.folder("cache"));
        folder = home.folder("cache");
        Gauge.builder("sluice.executor.cache", this::bytes).baseUnit("bytes").register(meters);
    }

    /** Whether {@link #copyTo} would need neither a download nor another thread. */
    synchronized boolean canCopyAtOnce(Workspace version) {
        Entry entry = entries.get(version.digest());
        return entry != null && entry.isQuickToCopy() && entry.files.join().isIntact();
    }

    /** Makes a new working directory with the version's files. */
    CompletableFuture<Void> copyTo(Workspace version, Path directory) {
        return withIntact(version, (entry, files) -> {
            Spare spare = takeSpare(entry);
            if (spare == null) {
                files.copyTo(directory);
            } else {
                spare.moveTo(directory);
            }
            prepareSpare(version, entry, files);
        });
    }

    /** Hands the version's files, as they were uploaded, to an action on another thread. */
    CompletableFuture<Void> use(Workspace version, IOConsumer<ProjectFiles> action) {
        return CompletableFuture.completedFuture(version)
                .thenComposeAsync(same -> withIntact(version, (entry, files) -> action.accept(files)), threads);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        ahead.shutdownNow();
    }

    /** Brief work is done by the caller, since waking a thread for it would take as long. */
    private CompletableFuture<Void> withIntact(Workspace version, IOBiConsumer<Entry, ProjectFiles> action) {
        Entry entry = acquire(version);
        Executor worker = entry.isQuickToCopy() ? Runnable::run : threads;
        return entry.files
                .thenApplyAsync(files -> applyIfIntact(entry, files, action), worker)
                .whenComplete((intact, failure) ->
                        release(version, entry, failure == null ? intact : !entry.files.isCompletedExceptionally()))
                .thenCompose(intact -> intact ? CompletableFuture.completedFuture(null) : withIntact(version, action));
    }

    private static boolean applyIfIntact(Entry entry, ProjectFiles files, IOBiConsumer<Entry, ProjectFiles> action) {
        boolean intact = files.isIntact();
        if (intact) {
            Uncheck.accept(action, entry, files);
        }
        return intact;
    }

    private synchronized @Nullable Spare takeSpare(Entry entry) {
        Spare spare = entry.spare;
        entry.spare = null;
        return spare;
    }

    private synchronized void prepareSpare(Workspace version, Entry entry, ProjectFiles files) {
        if (entry.spare != null || entry.dropped || files.bytes() + files.copiedBytes() > capacity) {
            return;
        }
        var spare = new Spare(files, entry.folder.resolve(UUID.randomUUID().toString()), trash);
        Runnable fill = () -> {
            try {
                spare.fill();
            } finally {
                release(version, entry, true);
            }
        };
        var unused = ahead.schedule(fill, SPARE_DELAY_MILLIS, TimeUnit.MILLISECONDS);
        entry.spare = spare;
        entry.users++;
    }

    private synchronized Entry acquire(Workspace version) {
        Entry entry = entries.computeIfAbsent(version.digest(), digest -> {
            Path target = folder.resolve(UUID.randomUUID().toString());
            return new Entry(target, downloads.fetch(version, target.resolve("files")));
        });
        entry.users++;
        return entry;
    }

    private synchronized void release(Workspace version, Entry entry, boolean reusable) {
        entry.users--;
        if (!reusable) {
            entries.remove(version.digest(), entry);
            entry.dropped = true;
        }
        if (entry.dropped && entry.users == 0) {
            trash.discard(entry.folder);
        }
        boolean dropped = true;
        while (dropped && (entries.size() > MOST_VERSIONS || bytes() > capacity)) {
            dropped = dropOldest();
        }
    }

    /** @return false if all are in use */
    synchronized boolean dropOldest() {
        for (var oldestFirst = entries.values().iterator(); oldestFirst.hasNext(); ) {
            Entry candidate = oldestFirst.next();
            if (candidate.users == 0) {
                oldestFirst.remove();
                trash.discard(candidate.folder);
                return true;
            }
        }
        return false;
    }

    private synchronized long bytes() {
        return entries.values().stream().mapToLong(Entry::bytes).sum();
    }
}
