package dev.sluice.flow.engine;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Why a node or a run waits. A hold takes no thread.
 *
 * @param kind what will end it
 * @param until the time that ends it, if a time does
 */
public record Hold(Kind kind, String reason, @Nullable Instant until) {

    public enum Kind {
        RETRY_DELAY,
        EARLIER_RUN,
        /** A free slot. */
        SLOT,
        /** An administrator, to provide a pool or a queue that the job names. */
        SETUP,
        /** An executor: to start a job that was placed on it, or to be there at all. */
        EXECUTOR,
        /** What a node of type {@code wait} is there to wait for. */
        WAIT,
        /** A person. */
        PAUSE
    }

    public static Hold of(Kind kind, String reason) {
        return new Hold(kind, reason, null);
    }
}
