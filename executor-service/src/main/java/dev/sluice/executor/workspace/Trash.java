package dev.sluice.executor.workspace;

import dev.sluice.executor.home.Home;
import dev.sluice.jobs.account.SharedFolder;
import dev.sluice.jobs.workspace.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/** Takes a folder away at once, whatever its size, and deletes it in the background. */
@Component
class Trash implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Trash.class);

    private final Path folder;
    private final ExecutorService deleter = Executors.newSingleThreadExecutor(new CustomizableThreadFactory("trash-"));

    private volatile Future<?> last = CompletableFuture.completedFuture(null);

    Trash(Home home) throws IOException {
        folder = home.folder("trash");
        try (Stream<Path> leftOver = Files.list(folder)) {
            leftOver.forEach(this::deleteLater);
        }
    }

    void discard(Path path) {
        if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try {
            deleteLater(Files.move(path, folder.resolve(UUID.randomUUID().toString())));
        } catch (IOException e) {
            // A full disk or a read-only folder can prevent the move.
            delete(path);
        }
    }

    /** @return whether there was anything to wait for */
    boolean awaitEmpty() {
        Future<?> deletion = last;
        if (deletion.isDone()) {
            return false;
        }
        try {
            deletion.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
        return true;
    }

    @Override
    public void close() {
        deleter.shutdownNow();
    }

    private synchronized void deleteLater(Path path) {
        last = CompletableFuture.runAsync(() -> delete(path), deleter);
    }

    private static void delete(Path path) {
        try {
            SharedFolder.deleteBehind(path);
            Folders.delete(path);
        } catch (IOException | RuntimeException e) {
            log.warn("{} could not be deleted, and stays until the next start: {}", path, e.toString());
        }
    }
}
