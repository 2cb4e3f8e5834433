package dev.sluice.executor.workspace;

import dev.sluice.executor.home.Home;
import dev.sluice.jobs.account.OsUsers;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Keeps a reserve free where jobs work. Under twice the reserve it frees what it may, and under the reserve it is short. */
@Component
public final class Disk {
    private static final Logger log = LoggerFactory.getLogger(Disk.class);
    private static final long USUAL_RESERVE = DataSize.ofMegabytes(512).toBytes();

    private final Volumes volumes;
    private final ProjectCache cache;
    private final Workspaces workspaces;
    private final Trash trash;
    private final List<Path> folders;
    private final @Nullable DataSize reserve;

    private volatile boolean isShort;

    /** @param reserve null for the usual one, or a quarter of a smaller disk */
    Disk(
            Volumes volumes,
            Home home,
            OsUsers users,
            ProjectCache cache,
            Workspaces workspaces,
            Trash trash,
            MeterRegistry meters,
            @Value("${sluice.executor.min-free-disk:#{null}}") @Nullable DataSize reserve)
            throws IOException {
        this.volumes = volumes;
        this.cache = cache;
        this.workspaces = workspaces;
        this.trash = trash;
        this.folders = List.of(home.folder("runs"), users.area());
        this.reserve = reserve;
        Gauge.builder("sluice.executor.short.of.disk", () -> isShort ? 1 : 0).register(meters);
    }

    /** As it was last {@linkplain #measure measured}. */
    public boolean isShort() {
        return isShort;
    }

    /** @return whether that has changed {@link #isShort} */
    public synchronized boolean measure() {
        Path full = folderUnder(1);
        if (isShort == (full != null)) {
            return false;
        }
        isShort = !isShort;
        if (isShort) {
            log.warn("Taking no jobs, as the disk of {} has less room than sluice.executor.min-free-disk", full);
        } else {
            log.info("There is room on the disk, and jobs are taken again");
        }
        return true;
    }

    /** Cached versions go first, since they can be fetched again. It waits for each deletion, so as to drop no more than it must. */
    public void makeRoom() {
        while (folderUnder(2) != null && !Thread.currentThread().isInterrupted()) {
            if (!trash.awaitEmpty() && !cache.dropOldest() && !workspaces.dropOldestKept()) {
                return;
            }
        }
    }

    private @Nullable Path folderUnder(int reserves) {
        for (Path folder : folders) {
            Volumes.Space space = volumes.spaceAt(folder);
            long wanted = reserve == null ? Math.min(USUAL_RESERVE, space.total() / 4) : reserve.toBytes();
            if (space.total() > 0 && space.free() / reserves < wanted) {
                return folder;
            }
        }
        return null;
    }
}
