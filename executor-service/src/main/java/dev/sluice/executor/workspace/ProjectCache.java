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
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/**
 * Unpacked project versions, by digest. Past its size it drops those that have gone unused longest. It starts empty,
 * because only this process knows how each file has to look.
 */
@Component
class ProjectCache implements AutoCloseable {
    private static final int THREADS = 4;

    private final Downloads downloads;
    private final Trash trash;
    private final Path folder;
    private final long capacity;
    private final ExecutorService threads =
            Executors.newFixedThreadPool(THREADS, new CustomizableThreadFactory("workspace-"));

    /** Least recently used first. */
    private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private static final class Entry {
        final Path folder;
        final CompletableFuture<ProjectFiles> files;
        int users;
        boolean dropped;

        Entry(Path folder, CompletableFuture<ProjectFiles> files) {
            this.folder = folder;
            this.files = files;
        }

        long bytes() {
            return files.isDone() && !files.isCompletedExceptionally()
                    ? files.join().bytes()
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

    /** Hands the version's files, as they were uploaded, to an action on another thread. */
    CompletableFuture<Void> use(Workspace version, IOConsumer<ProjectFiles> action) {
        Entry entry = acquire(version);
        return entry.files
                .thenApplyAsync(files -> applyIfIntact(files, action), threads)
                .whenComplete((intact, failure) ->
                        release(version, entry, failure == null ? intact : !entry.files.isCompletedExceptionally()))
                .thenCompose(intact -> intact ? CompletableFuture.completedFuture(null) : use(version, action));
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private static boolean applyIfIntact(ProjectFiles files, IOConsumer<ProjectFiles> action) {
        boolean intact = files.isIntact();
        if (intact) {
            Uncheck.accept(action, files);
        }
        return intact;
    }

    private synchronized Entry acquire(Workspace version) {
        Entry entry = entries.computeIfAbsent(version.digest(), digest -> {
            Path target = folder.resolve(UUID.randomUUID().toString());
            return new Entry(target, downloads.fetch(version, target));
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
        while (dropped && bytes() > capacity) {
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
