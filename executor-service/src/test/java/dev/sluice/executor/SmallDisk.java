package dev.sluice.executor;

import dev.sluice.executor.workspace.Volumes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import org.springframework.context.annotation.Primary;

/** While it has a size, the executor's data folder looks as if it had a disk of that size to itself. */
@Primary
class SmallDisk extends Volumes {
    static volatile long size;

    /** What something else has put on it. */
    static volatile long foreign;

    @Override
    public Space spaceAt(Path folder) {
        long total = size;
        return total == 0 || !Files.exists(folder) ? super.spaceAt(folder) : new Space(total - used(), total);
    }

    static long used() {
        var sizes = new HashMap<Object, Long>();
        try {
            Files.walkFileTree(ExecutorScenario.data, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    sizes.put(attributes.fileKey(), attributes.size());
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException deletedMeanwhile) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return foreign + sizes.values().stream().mapToLong(Long::longValue).sum();
    }
}
