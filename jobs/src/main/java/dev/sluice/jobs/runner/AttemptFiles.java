package dev.sluice.jobs.runner;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.sluice.jobs.account.Account;
import dev.sluice.jobs.account.SharedFolder;
import dev.sluice.jobs.workspace.Folders;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files of one attempt, which are all named after its task.
 *
 * @param jobFolder holds those that the job itself uses. Unless it runs as another OS user, that is the same folder.
 */
record AttemptFiles(Path folder, long task, Path jobFolder, boolean isDraft) {

    private static final System.Logger LOG = System.getLogger(AttemptFiles.class.getName());

    AttemptFiles(Path folder, long task) {
        this(folder, task, folder, false);
    }

    AttemptFiles withJobFolder(Path other) {
        return new AttemptFiles(folder, task, other, isDraft);
    }

    /** The same files, except that {@link #job} has a name that no wrapper or later runner looks for. */
    AttemptFiles asDraft() {
        return new AttemptFiles(folder, task, jobFolder, true);
    }

    /** Leads to the job's folder if it runs as another OS user. Otherwise it is the scratch folder, or nothing. */
    Path guestLink() {
        return file(".scratch");
    }

    /** The OS user that the attempt was prepared for, unless that is the executor's own. */
    Optional<Account> account() throws IOException {
        Optional<SharedFolder> shared = SharedFolder.behind(guestLink());
        return shared.isEmpty()
                ? Optional.empty()
                : shared.get().users().stream().findFirst();
    }

    /** Its {@link Note}. */
    Path note() {
        return file(".note");
    }

    /** What the launcher is to run, and the attempt's {@link Setup}. A note without it belongs to a closed task. */
    Path job() {
        return file(isDraft ? ".draft" : ".job");
    }

    /** Exists once the attempt is being killed. */
    Path kill() {
        return file(".kill");
    }

    Path log() {
        return file(".log");
    }

    Path properties() {
        return jobFolder.resolve(task + ".properties");
    }

    /** The outputs as the runner reads them. */
    Path outputs() {
        return file(".outputs");
    }

    /** The outputs as the job writes them. */
    Path jobOutputs() {
        return jobFolder.resolve(task + ".outputs");
    }

    /** The secrets and connections that it was given, if any. */
    Path secrets() {
        return file(".secrets");
    }

    Path scratch() {
        return jobFolder.resolve(task + ".scratch");
    }

    /** What nobody reads once the job has ended. The next job's files take their place: see {@link SpareFiles}. */
    void deleteSpent() {
        try {
            Files.deleteIfExists(properties());
            for (Path file : List.of(outputs(), log())) {
                if (Files.size(file) == 0) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "What is left of a job's files goes with the rest", e);
        }
    }

    /** For a task that has not been given to a wrapper. */
    void deleteUnstarted() throws IOException {
        deleteAllButNote();
        Files.deleteIfExists(asDraft().job());
    }

    void deleteAllButNote() throws IOException {
        SharedFolder.deleteBehind(guestLink());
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
