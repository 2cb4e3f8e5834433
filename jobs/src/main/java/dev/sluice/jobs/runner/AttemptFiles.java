package dev.sluice.jobs.runner;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.sluice.jobs.workspace.Folders;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files of one attempt, which are all named after its task. */
record AttemptFiles(Path folder, long task) {

    /** Its {@link Note}. */
    Path note() {
        return file(".note");
    }

    /** What the wrapper is to run, and the attempt's {@link Setup}. A note without it belongs to a closed task. */
    Path job() {
        return file(".job");
    }

    /** Exists once the attempt is being killed. */
    Path kill() {
        return file(".kill");
    }

    Path log() {
        return file(".log");
    }

    Path properties() {
        return file(".properties");
    }

    Path outputs() {
        return file(".outputs");
    }

    /** The secrets and connections that it was given, if any. */
    Path secrets() {
        return file(".secrets");
    }

    Path scratch() {
        return file(".scratch");
    }

    void deleteAllButNote() throws IOException {
        for (Path file : List.of(job(), kill(), log(), properties(), outputs(), scratch(), secrets())) {
            Folders.delete(file);
        }
    }

    /** Writes a file. One that is there already may have a reader, so it is swapped for the new one in one step. */
    static void write(Path file, byte[] content) throws IOException {
        try {
            Files.write(file, content, CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            Files.move(Files.write(file.resolveSibling(file.getFileName() + ".new"), content), file, ATOMIC_MOVE);
        }
    }

    private Path file(String suffix) {
        return folder.resolve(task + suffix);
    }
}
