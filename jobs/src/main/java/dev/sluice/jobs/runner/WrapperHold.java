package dev.sluice.jobs.runner;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An attempt's hold on the wrapper that was given its task. Its {@link Supervisor}'s lock guards it. */
final class WrapperHold {
    private static final int MOST_WRAPPERS = 3;

    private final Wrappers wrappers;
    private final long task;
    private @Nullable Wrapper held;
    private @Nullable Wrapper freed;
    private int gone;

    WrapperHold(Wrappers wrappers, long task) {
        this.wrappers = wrappers;
        this.task = task;
    }

    /** Gives the task to a wrapper, in place of any that had it. */
    void ask() throws IOException {
        dismiss();
        held = wrappers.launch(task);
    }

    boolean isOn(Wrapper wrapper) {
        return held == wrapper;
    }

    /** Counts one that has exited without claiming the task. False if too many have. */
    boolean mayReplace() {
        return ++gone < MOST_WRAPPERS;
    }

    /** The wrapper finishes the job, if it has begun, and takes no other. */
    void dismiss() {
        if (held != null) {
            held.dismiss();
            held = null;
        }
    }

    /** The job has ended by itself, so its wrapper may serve again. */
    void free() {
        freed = held;
        held = null;
    }

    /** Null unless there is one to {@linkplain Wrappers#release release}, which is for the caller to do without the lock. */
    @Nullable
    Wrapper takeFreed() {
        Wrapper taken = freed;
        freed = null;
        return taken;
    }
}
