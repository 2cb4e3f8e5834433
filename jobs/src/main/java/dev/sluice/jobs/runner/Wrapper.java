package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;

/** A process of {@code wrapper.bash}. Once it is dismissed, or this JVM ends, it finishes its job and exits. */
final class Wrapper {
    private static final System.Logger LOG = System.getLogger(Wrapper.class.getName());
    private static final long NO_TASK = -1;
    private static final long STACK_BYTES = 256 << 10;

    /** Hints that a task's note is worth reading. */
    interface Listener {
        void jobEnded(long task);

        /** The last task that it was given, which it may never have seen. */
        void exited(long task, Wrapper wrapper);
    }

    private final Process process;
    private volatile long task = NO_TASK;
    private volatile boolean exited;
    private volatile Leftovers.Mark taskSince = Leftovers.Mark.now();

    Wrapper(Process process, Listener listener) {
        this.process = process;
        var reader = new Thread(null, () -> listen(listener), "job-ends", STACK_BYTES);
        reader.setDaemon(true);
        reader.start();
    }

    /** False if it has exited. Otherwise the listener will hear of the task. */
    boolean give(long next) {
        task = next;
        taskSince = Leftovers.Mark.now();
        try {
            OutputStream input = process.getOutputStream();
            input.write((next + "\n").getBytes(US_ASCII));
            input.flush();
            return !exited;
        } catch (IOException gone) {
            return false;
        }
    }

    /** Whether its last job is known to have left nothing behind. */
    boolean isClean(Leftovers leftovers) {
        return leftovers.areNoneIn(process.pid(), taskSince);
    }

    void dismiss() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "A wrapper was gone before it was dismissed", e);
        }
    }

    private void listen(Listener listener) {
        try (BufferedReader ends = process.inputReader(US_ASCII)) {
            for (String ended = ends.readLine(); ended != null; ended = ends.readLine()) {
                listener.jobEnded(Long.parseLong(ended));
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "A wrapper's output has closed", e);
        }
        exited = true;
        dismiss();
        listener.exited(task, this);
    }
}
