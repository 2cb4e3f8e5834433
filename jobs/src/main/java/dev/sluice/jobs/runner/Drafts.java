package dev.sluice.jobs.runner;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.secret.JobSecrets;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds the latest attempt that was prepared before it was known to be wanted. Its task's number may yet go to another
 * job, so whatever else becomes of that number, the draft's files go first.
 */
final class Drafts {
    private static final System.Logger LOG = System.getLogger(Drafts.class.getName());

    private record Draft(AttemptFiles files, JobSpec job, Path runDirectory, Setup setup, long madeAt) {}

    private final Preparer preparer;
    private final Duration freshFor;
    private @Nullable Draft held;

    Drafts(Preparer preparer, Duration freshFor) {
        this.freshFor = freshFor;
        this.preparer = preparer;
    }

    /** For a job of the executor's own user. One that needs a secret, or cannot start, is left for the real start. */
    synchronized void make(AttemptFiles files, JobSpec job, Path runDirectory) {
        drop();
        try {
            JobSecrets secrets = JobSecrets.onDemand(Set.of());
            JobProperties properties = preparer.properties(job, runDirectory, files, secrets);
            Setup setup =
                    preparer.prepare(job, properties, Preparer.snapshot(properties), files.asDraft(), secrets, null);
            held = new Draft(files, job, runDirectory, setup, System.nanoTime());
            if (setup.programs().isEmpty()) {
                drop();
            }
        } catch (Exception | Error e) {
            LOG.log(Level.DEBUG, "Task " + files.task() + " is not prepared ahead", e);
            delete(files);
        }
    }

    /** Makes the draft the task's own, if it is just what preparing this job would give. */
    synchronized Optional<Setup> take(long task, JobSpec job, Path runDirectory, JobSecrets secrets)
            throws IOException {
        Draft draft = held;
        if (draft == null || draft.files().task() != task) {
            return Optional.empty();
        }
        if (!draft.job().equals(job)
                || !draft.runDirectory().equals(runDirectory)
                || !secrets.hidden().isEmpty()
                || System.nanoTime() - draft.madeAt() >= freshFor.toNanos()) {
            drop();
            return Optional.empty();
        }
        Files.move(draft.files().asDraft().job(), draft.files().job(), ATOMIC_MOVE);
        held = null;
        return Optional.of(draft.setup());
    }

    synchronized void dropIfOf(long task) {
        if (held != null && held.files().task() == task) {
            drop();
        }
    }

    private void drop() {
        if (held != null) {
            delete(held.files());
            held = null;
        }
    }

    private static void delete(AttemptFiles files) {
        try {
            files.deleteUnstarted();
        } catch (IOException e) {
            LOG.log(Level.WARNING, "The draft of task " + files.task() + " could not be deleted", e);
        }
    }
}
