package dev.sluice.jobs.runner;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.fault.FixableException;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Property;
import dev.sluice.jobs.account.Guest;
import dev.sluice.jobs.account.OsUsers;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.Mask;
import dev.sluice.jobs.secret.NotFetchedException;
import dev.sluice.jobs.type.JobTypes;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Starts, kills and adopts attempts. Whatever is asked, however often and of however many runners in turn on the same
 * folder, a task's commands start at most once.
 *
 * <p>Any thread may call, but calls about one task must not overlap.
 */
public final class AttemptRunner implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(AttemptRunner.class.getName());
    private static final long POLL_MILLIS = 500;
    private static final int CLEAN_UP_THREADS = 4;

    /** A draft holds the time, which counts as the attempt's start. */
    private static final Duration DRAFT_FRESH_FOR = Duration.ofMillis(100);

    private final RunnerSettings settings;
    private final Supervisor.Tools tools;
    private final OsUsers users;
    private final ClosedTasks closed;
    private final SpareFiles spares;
    private final Drafts drafts;
    private final Map<Long, Supervisor> attempts = new ConcurrentHashMap<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(daemon("job-watch"));
    private final ExecutorService cleanUps = Executors.newFixedThreadPool(CLEAN_UP_THREADS, daemon("job-clean-up"));

    /** Runs every job as this process's own OS user. */
    public AttemptRunner(RunnerSettings settings, JobTypes types) throws IOException {
        this(settings, types, OsUsers.NO_SWITCHING);
    }

    public AttemptRunner(RunnerSettings settings, JobTypes types, OsUsers users) throws IOException {
        this.users = users;
        this.settings = settings;
        // Properties and variables in there may be secret.
        Files.createDirectories(settings.folder());
        Files.setPosixFilePermissions(settings.folder(), PosixFilePermissions.fromString("rwx------"));
        spares = new SpareFiles(settings.folder());
        closed = new ClosedTasks(settings.folder(), spares);
        tools = new Supervisor.Tools(
                new Preparer(settings, types, spares),
                new Wrappers(settings.folder(), new Hints()),
                new Reaper(timer, cleanUps, settings.killGrace()),
                settings.outputBytes());
        drafts = new Drafts(tools.preparer(), DRAFT_FRESH_FOR);
        var unused = timer.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    public SortedSet<String> typeNames() {
        return tools.preparer().typeNames();
    }

    /** By job type, the installed program that it would run. */
    public Map<String, String> findClients() {
        return tools.preparer().findClients();
    }

    /** Takes over what earlier runners left in the folder, running or ended, and had not forgotten. */
    public List<Attempt> recover() throws IOException {
        return closed.findOpenTasks().stream().<Attempt>map(this::adopt).toList();
    }

    /** Does ahead what it can of a {@link #start} that is likely to follow. Nothing comes of it otherwise. */
    public void draft(long task, JobSpec job, Path runDirectory) {
        if (users.leaveAlone(job) && !isKnown(task) && !Files.exists(files(task).job())) {
            drafts.make(files(task), job, runDirectory);
        }
    }

    /** For a job that is to have no secrets. */
    public Attempt start(long task, JobSpec job, Path runDirectory) {
        return start(task, job, runDirectory, JobSecrets.none());
    }

    /**
     * Starts the task, or returns the attempt that it already has. A job that cannot start gives a failed attempt.
     *
     * @param runDirectory holds the project's files
     * @throws NotFetchedException if the job needs a secret that is still to be fetched; the call can then be repeated
     */
    public Attempt start(long task, JobSpec job, Path runDirectory, JobSecrets secrets) {
        if (isKnown(task)) {
            return adopt(task);
        }
        List<Property> snapshot = List.of();
        Setup setup;
        try {
            Optional<Setup> drafted = drafts.take(task, job, runDirectory, secrets);
            if (drafted.isPresent()) {
                return supervise(task, drafted.get(), secrets, false, Supervisor::launch);
            }
            AttemptFiles files = files(task);
            Path directory = users.locate(job, runDirectory, this::isInUse);
            JobProperties properties = tools.preparer().properties(job, directory, files, secrets);
            Guest guest = users.receive(job, properties, runDirectory, files.guestLink(), this::isInUse)
                    .orElse(null);
            if (guest != null) {
                files = files.withJobFolder(guest.folder());
                properties = tools.preparer().properties(job, guest.runDirectory(), files, secrets);
            }
            snapshot = Preparer.snapshot(properties);
            setup = tools.preparer()
                    .prepare(job, properties, snapshot, files, secrets, guest == null ? null : guest.account());
            if (guest != null) {
                guest.handOver();
            }
        } catch (NotFetchedException e) {
            throw e;
        } catch (Exception | Error e) {
            Mask mask = Mask.of(secrets.hidden());
            if (!(e instanceof FixableException)) {
                LOG.log(
                        Level.ERROR,
                        "Task " + task + " could not be prepared: " + mask.message(ExceptionUtils.getStackTrace(e)));
            }
            return endUnstarted(
                    task,
                    mask.properties(snapshot),
                    secrets,
                    Verdicts.unstarted(Outcome.FAILED, mask.message(Verdicts.explain(e))));
        }
        return setup.programs().isEmpty()
                ? endUnstarted(task, snapshot, secrets, Verdicts.ended(Outcome.SUCCEEDED, setup, null, null))
                : supervise(task, setup, secrets, false, Supervisor::launch);
    }

    /** Fails the task without starting it, or returns the attempt that it already has. */
    public Attempt fail(long task, String reason) {
        return isKnown(task)
                ? adopt(task)
                : endUnstarted(task, List.of(), JobSecrets.none(), Verdicts.unstarted(Outcome.FAILED, reason));
    }

    /** Ends the task's processes, or sees to it that it never starts. The result comes once they are all gone. */
    public Attempt kill(long task) {
        Supervisor attempt = adopt(task);
        attempt.kill();
        return attempt;
    }

    /** Sees to it that the task never starts, and leaves no attempt. False if it is too late for that. */
    public boolean refuse(long task) throws IOException {
        drafts.dropIfOf(task);
        if (!attempts.containsKey(task) && Note.refuse(files(task).note())) {
            closed.add(task);
        }
        return isRefused(task);
    }

    /** Whether the task was refused a short while ago. */
    public boolean isRefused(long task) throws IOException {
        Note note = closed.contains(task) ? Note.read(files(task).note()) : null;
        return note != null && note.wrapper() == null && note.end() == null;
    }

    /** Whether the task was forgotten or refused a short while ago, so that an order about it is a repeat. */
    public boolean isClosed(long task) {
        return closed.contains(task);
    }

    /** Removes an ended attempt with its log. Its note stays for as long as an order to start it could be valid. */
    public void forget(long task) throws IOException {
        closed.add(task);
        attempts.remove(task);
        spares.recycle(files(task).job());
        files(task).deleteAllButNote();
    }

    /** Jobs go on running, for the next runner to adopt. */
    @Override
    public void close() throws IOException {
        attempts.values().forEach(Supervisor::abandon);
        attempts.clear();
        timer.shutdownNow();
        cleanUps.shutdownNow();
        tools.wrappers().close();
    }

    private boolean isInUse(Path directory) {
        return attempts.values().stream().anyMatch(attempt -> attempt.worksAsExecutorIn(directory));
    }

    private boolean isKnown(long task) {
        return attempts.containsKey(task) || Files.exists(files(task).note());
    }

    private Supervisor adopt(long task) {
        Supervisor known = attempts.get(task);
        if (known != null) {
            return known;
        }
        closed.remove(task);
        return supervise(
                task,
                storedSetup(task, List.of()),
                storedSecrets(task),
                Files.exists(files(task).kill()),
                it -> it.check(false));
    }

    private Attempt endUnstarted(long task, List<Property> properties, JobSecrets secrets, AttemptResult result) {
        return supervise(task, storedSetup(task, properties), secrets, false, attempt -> attempt.endUnstarted(result));
    }

    /** One that is there already stays, because a wrapper that an earlier runner asked for may be about to use it. */
    private Setup storedSetup(long task, List<Property> properties) {
        drafts.dropIfOf(task);
        Setup blank = Setup.withoutCommands(settings.logBytes(), properties);
        try {
            Setup stored = Setup.read(files(task).job());
            if (stored != null) {
                return stored;
            }
            AttemptFiles.write(files(task).job(), blank.after(""));
        } catch (IOException | RuntimeException e) {
            LOG.log(Level.ERROR, "The setup of task " + task + " could not be read or kept", e);
        }
        return blank;
    }

    /** Going on without them would send them out unmasked. */
    private JobSecrets storedSecrets(long task) {
        return Uncheck.apply(JobSecrets::read, files(task).secrets());
    }

    private Supervisor supervise(
            long task, Setup setup, JobSecrets secrets, boolean killed, Consumer<Supervisor> firstStep) {
        var attempt = new Supervisor(tools, files(task), setup, secrets, killed);
        attempts.put(task, attempt);
        firstStep.accept(attempt);
        return attempt;
    }

    private final class Hints implements Wrapper.Listener {
        @Override
        public void jobEnded(long task) {
            check(attempts.get(task), attempt -> attempt.check(true));
        }

        @Override
        public void exited(long task, Wrapper wrapper) {
            check(attempts.get(task), attempt -> attempt.outlive(wrapper));
        }
    }

    /** Finds what no wrapper tells of: how an adopted attempt has ended. */
    private void poll() {
        attempts.values().forEach(attempt -> check(attempt, it -> it.check(false)));
        closed.deleteExpiredNotes();
        tools.wrappers().dismissUnneeded();
    }

    private static void check(@Nullable Supervisor attempt, Consumer<Supervisor> step) {
        if (attempt == null) {
            return;
        }
        try {
            step.accept(attempt);
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "Task " + attempt.task() + " could not be checked", e);
        }
    }

    private AttemptFiles files(long task) {
        return new AttemptFiles(settings.folder(), task);
    }

    private static ThreadFactory daemon(String name) {
        return work -> {
            var thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
