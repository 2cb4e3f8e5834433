package dev.sluice.jobs.runner;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;

/**
 * Emptied files, for later attempts to write.
 *
 * <p>To make a file, ext4 without a journal searches past all that were deleted in the last minutes, except in the current
 * second. After a few thousand jobs that costs half as much as a job. So a file either goes as soon as its job ends, or
 * comes here.
 */
final class SpareFiles {
    private static final String PREFIX = "spare-";

    /** The notes of a minute at full speed, which expire when there may be no jobs to take them. */
    private static final int MOST = 30_000;

    private final Path folder;
    private final Queue<Path> spares = new ArrayBlockingQueue<>(MOST);

    SpareFiles(Path folder) throws IOException {
        this.folder = folder;
        try (DirectoryStream<Path> earlier = Files.newDirectoryStream(folder, PREFIX + "*")) {
            for (Path file : earlier) {
                // A crash may have caught it with an attempt's content.
                if (Files.size(file) > 0 || !spares.offer(file)) {
                    Files.delete(file);
                }
            }
        }
    }

    /** Takes the place of deleting a file in the folder. Never for one that a job was given, and so may have open. */
    void recycle(Path file) throws IOException {
        Path spare = folder.resolve(PREFIX + UUID.randomUUID());
        try {
            Files.move(file, spare, ATOMIC_MOVE);
        } catch (IOException goneOrDiskFull) {
            Files.deleteIfExists(file);
            return;
        }
        Files.newOutputStream(spare, TRUNCATE_EXISTING).close();
        if (!spares.offer(spare)) {
            Files.delete(spare);
        }
    }

    /** As {@link AttemptFiles#write}, for a file in the folder. */
    void write(Path file, byte[] content) throws IOException {
        Path spare = spares.poll();
        if (spare == null) {
            AttemptFiles.write(file, content);
            return;
        }
        try {
            Files.move(Files.write(spare, content, CREATE), file, ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(spare);
            throw e;
        }
    }
}
