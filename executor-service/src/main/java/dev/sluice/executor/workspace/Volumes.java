package dev.sluice.executor.workspace;

import java.io.File;
import java.nio.file.Path;
import org.springframework.stereotype.Component;

/** Measures the disks that folders are on. */
@Component
public class Volumes {
    /** In bytes. Both are 0 for a folder that does not exist. */
    public record Space(long free, long total) {}

    public Space spaceAt(Path folder) {
        File file = folder.toFile();
        return new Space(file.getUsableSpace(), file.getTotalSpace());
    }
}
