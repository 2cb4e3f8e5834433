package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.Property;
import dev.sluice.jobs.account.Account;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.Mask;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.JobType;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sees one attempt through to its end. It goes by the note and the process table alone, so it works the same for an
 * attempt that this runner launched and for one that it found.
 */
final class Supervisor implements Attempt {
    private static final System.Logger LOG = System.getLogger(Supervisor.class.getName());
    private static final Duration CLAIM_PATIENCE = Duration.ofSeconds(2);
    private static final Duration EMPTY_NOTE_PATIENCE = Duration.ofSeconds(10);
    private static final String KILLED_EARLY = "The job was killed before it started.";
    private static final String LOST = "The job's process went away without an exit code: it was killed from outside,"
            + " or its machine or container was restarted.";

    /** What all attempts of a runner share. */
    record Tools(Preparer preparer, Wrappers wrappers, Reaper reaper, int outputBytes) {}

    private final Tools tools;
    private final AttemptFiles files;
    private final Setup setup;
    private final JobSecrets secrets;
    private final Mask mask;
    private final AttemptLog log;
    private final WrapperHold hold;
    private final CompletableFuture<AttemptResult> result = new CompletableFuture<>();
    private long waitingSince = System.nanoTime();
    private boolean killed;
    private boolean reaping;
    private @Nullable AttemptResult end;

    Supervisor(Tools tools, AttemptFiles files, Setup setup, JobSecrets secrets, boolean killed) {
        this.tools = tools;
        this.files = files;
        this.setup = setup;
        this.killed = killed;
        this.secrets = secrets;
        hold = new WrapperHold(tools.wrappers(), files.task());
        mask = Mask.of(secrets.hidden());
        log = new AttemptLog(files.log(), setup.logBytes(), mask);
    }

    @Override
    public long task() {
        return files.task();
    }

    @Override
    public Optional<Instant> startedAt() {
        return setup.programs().isEmpty() ? Optional.empty() : Optional.of(setup.at());
    }

    @Override
    public CompletableFuture<AttemptResult> result() {
        return result;
    }

    @Override
    public AttemptLog log() {
        return log;
    }

    @Override
    public List<Property> properties() {
        return mask.properties(Preparer.masked(setup.properties()));
    }

    /** Whether it may be at work in this directory as the executor's own user. */
    boolean worksAsExecutorIn(Path directory) {
        return !result.isDone()
                && (setup.workingDirectory() + "/").startsWith(FileNames.toText(directory) + "/")
                && !Files.isSymbolicLink(files.guestLink());
    }

    void launch() {
        step(this::askWrapper);
    }

    /** Ends the attempt with no process, unless a wrapper has got there first. */
    void endUnstarted(AttemptResult unstarted) {
        step(() -> {
            if (!block(unstarted)) {
                examine(false);
            }
        });
    }

    void kill() {
        step(() -> {
            if (killed || block(Verdicts.unstarted(Outcome.KILLED, KILLED_EARLY))) {
                return;
            }
            examine(false);
            if (end == null) {
                noteKill();
                killed = true;
                examine(false);
            }
        });
    }

    /** @param justEnded whether a wrapper has this moment said that it is done */
    void check(boolean justEnded) {
        step(() -> examine(justEnded));
    }

    /** A wrapper that was given this task has exited. */
    void outlive(Wrapper gone) {
        step(() -> {
            if (!hold.isOn(gone) || Files.exists(files.note())) {
                examine(false);
            } else if (hold.mayReplace()) {
                askWrapper();
            } else {
                throw new IOException(files.note() + " cannot be made; the disk may be full");
            }
        });
    }

    /** Leaves the job running, for the next runner. */
    synchronized void abandon() {
        hold.dismiss();
    }

    private void askWrapper() throws IOException {
        waitingSince = System.nanoTime();
        hold.ask();
    }

    /** A full disk must not keep a job from being killed: that job may be what fills it. */
    private void noteKill() {
        try {
            Files.write(files.kill(), new byte[0]);
        } catch (IOException e) {
            LOG.log(
                    Level.WARNING,
                    "The kill of task " + task() + " could not be noted, so a restart would forget it",
                    e);
        }
    }

    private void examine(boolean justEnded) throws IOException {
        if (reaping) {
            return;
        }
        Note note = Note.read(files.note());
        if (note == null) {
            if (hasWaited(CLAIM_PATIENCE)) {
                askWrapper();
            }
            return;
        }
        ProcessId wrapper = note.wrapper();
        if (note.end() != null) {
            repeat(note.end());
        } else if (note.refused()) {
            finish(Verdicts.unstarted(Outcome.KILLED, KILLED_EARLY));
        } else if (wrapper == null) {
            awaitClaimsText();
        } else if (killed) {
            reap(wrapper, this::cleanUpAfterKill);
        } else if (note.exit() != null) {
            hold.free();
            finish(exited(note.exit(), justEnded));
        } else if (isThisBoot() && ProcessTable.find(wrapper).isPresent()) {
            log.freeDropped();
        } else if (note.equals(Note.read(files.note()))) {
            LOG.log(
                    Level.WARNING,
                    "Task " + task() + " is lost. Its note says: "
                            + new String(Files.readAllBytes(files.note()), UTF_8).strip());
            // What is left of it must not run beside a retry.
            reap(wrapper, () -> step(() -> finish(Verdicts.ended(Outcome.LOST, setup, null, LOST))));
        }
    }

    /** A note is empty for an instant after it is made, and for good if its maker died in that instant. */
    private void awaitClaimsText() throws IOException {
        if (hasWaited(EMPTY_NOTE_PATIENCE)) {
            // Should its wrapper be alive after all, this keeps it from running anything.
            Files.write(files.kill(), new byte[0]);
            Note note = Note.read(files.note());
            if (note == null || note.wrapper() == null) {
                finish(Verdicts.unstarted(Outcome.LOST, LOST));
            }
        }
    }

    private AttemptResult exited(Note.Exit exit, boolean justEnded) throws IOException {
        Instant at = justEnded
                ? Verdicts.now()
                : Instant.ofEpochMilli(Files.getLastModifiedTime(files.note()).toMillis());
        Optional<JobType> type =
                exit.code() == 0 ? Optional.empty() : tools.preparer().typeOf(setup);
        if (type.isPresent() && type.get().skipExitCode().equals(OptionalInt.of(exit.code()))) {
            return Verdicts.skipped(exit.code(), at, setup);
        }
        AttemptResult result =
                Verdicts.exited(exit, at, setup, files.outputs(), tools.outputBytes(), this::faultFinder);
        return type.filter(JobType::saysWhyItFails).isPresent() ? LastWords.explain(result, log) : result;
    }

    /** Empty for a job of another OS user, whose shell has said in the log what it missed. */
    private Optional<JobContext> faultFinder() {
        return Files.isSymbolicLink(files.guestLink())
                ? Optional.empty()
                : Optional.of(tools.preparer().restore(setup, files, secrets, null));
    }

    private void reap(ProcessId wrapper, Runnable whenGone) throws IOException {
        Optional<Account> outOfReach = files.account().filter(Account::isBehindSudo);
        reaping = true;
        hold.dismiss();
        // After a reboot the wrapper's numbers may be another process's.
        ProcessId root = isThisBoot() ? wrapper : ProcessId.NONE;
        Signals signals = outOfReach
                .<Signals>map(account -> new Signals.AsUser(account, root))
                .orElse(Signals.DIRECT);
        tools.reaper().end(new ProcessTree(root, tools.preparer().marker(task()), signals), whenGone);
    }

    private void cleanUpAfterKill() {
        String reason = "The job was killed.";
        try {
            Account account = files.account().orElse(null);
            if (account == null && Files.isSymbolicLink(files.guestLink())) {
                throw new IOException("its folder, which names its OS user, is gone");
            }
            String script = tools.preparer().afterKillScript(setup, files, secrets, account);
            if (script != null) {
                AfterKill.run(script, files.log(), account);
            }
        } catch (Exception | Error e) {
            reason += " What it started elsewhere may still run, because the clean-up failed: " + e.getMessage();
        }
        if (!Thread.currentThread().isInterrupted()) {
            finishKilled(reason);
        }
    }

    private void finishKilled(String reason) {
        step(() -> {
            Note note = Note.read(files.note());
            Note.Exit exit = note == null ? null : note.exit();
            finish(Verdicts.ended(Outcome.KILLED, setup, exit == null ? null : exit.code(), reason));
        });
    }

    private boolean block(AttemptResult unstarted) throws IOException {
        var ending = new Note.End(unstarted, log.length());
        boolean blocked = Note.claim(files.note(), ending.line());
        if (blocked) {
            settle(ending.result(), ending.printed());
        }
        return blocked;
    }

    private void finish(AttemptResult unmasked) {
        AttemptResult ending = mask.result(unmasked);
        long printed = log.freeze();
        try {
            Note.append(files.note(), new Note.End(ending, printed));
        } catch (IOException e) {
            LOG.log(Level.WARNING, "The end of task " + task() + " could not be noted", e);
        }
        settle(ending, printed);
    }

    private void repeat(Note.End noted) throws IOException {
        AttemptResult was = noted.result();
        Map<String, String> outputs = was.outcome() == Outcome.SUCCEEDED
                ? Verdicts.outputs(files.outputs(), tools.outputBytes()).values()
                : Map.of();
        settle(
                new AttemptResult(
                        was.outcome(),
                        was.startedAt(),
                        was.endedAt(),
                        was.exitCode(),
                        was.reason(),
                        mask.outputs(outputs)),
                noted.printed());
    }

    private void settle(AttemptResult ending, long printed) {
        log.complete(printed, ending.reason());
        end = ending;
        hold.dismiss();
    }

    private boolean isThisBoot() {
        return setup.boot().equals(Machine.boot());
    }

    private boolean hasWaited(Duration patience) {
        return System.nanoTime() - waitingSince > patience.toNanos();
    }

    private interface Step {
        void take() throws IOException;
    }

    /** Steps take turns. The result is announced outside the lock, because its listeners have locks of their own. */
    private void step(Step step) {
        AttemptResult ending;
        Wrapper free;
        synchronized (this) {
            try {
                if (end == null) {
                    step.take();
                }
            } catch (IOException | JobException e) {
                failUnlessRunning(e);
            }
            ending = end;
            free = hold.takeFreed();
        }
        if (ending != null) {
            result.complete(ending);
        }
        if (free != null) {
            tools.wrappers().release(free);
            files.deleteSpent();
        }
    }

    /** While a process may be at work, trouble with a file is no reason to call it ended: the next check tries again. */
    private void failUnlessRunning(Exception trouble) {
        LOG.log(Level.ERROR, "Task " + task() + " could not be looked after", trouble);
        if (reaping || trouble instanceof JobException || Files.notExists(files.note())) {
            finish(Verdicts.unstarted(Outcome.FAILED, Verdicts.explain(trouble)));
        }
    }
}
