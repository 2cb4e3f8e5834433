package dev.sluice.executor.workspace;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.sluice.jobs.workspace.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A working directory that is filled before its run is known. It is always a new one: a directory that a run has had may
 * still be within reach of a process that the run left behind.
 */
final class Spare {
    private static final Logger log = LoggerFactory.getLogger(Spare.class);

    private final ProjectFiles files;
    private final Path folder;
    private final Trash trash;
    private boolean filled;
    private boolean taken;

    Spare(ProjectFiles files, Path folder, Trash trash) {
        this.files = files;
        this.folder = folder;
        this.trash = trash;
    }

    synchronized void fill() {
        if (taken) {
            return;
        }
        try {
            files.copyTo(folder);
            filled = true;
        } catch (IOException e) {
            log.warn("A directory could not be filled ahead of its run: {}", e.toString());
            trash.discard(folder);
        }
    }

    /** Waits for a filling that is under way, and does without one that has failed or not begun. */
    synchronized void moveTo(Path directory) throws IOException {
        taken = true;
        if (filled) {
            Files.move(folder, directory, ATOMIC_MOVE);
        } else {
            files.copyTo(directory);
        }
    }
}
