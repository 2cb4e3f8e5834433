package dev.sluice.jobs.type;

import java.io.IOException;

/**
 * A kind of {@code type: wait} that is checked on an executor, again and again until it is met. Like a {@link JobType},
 * it only turns properties into commands, and is found with {@link java.util.ServiceLoader}.
 *
 * <p>If the commands succeed the wait is met, and what they wrote to their output file becomes its outputs. Any other
 * end means "not yet", and the last line that they printed is shown as the reason.
 */
public interface WaitKind {
    /** What a wait writes as its {@code kind}. */
    String name();

    /**
     * Says what one check is to run.
     *
     * @throws JobException if it cannot be checked just now; that is then the reason, and the wait goes on
     */
    Launch check(JobContext job) throws IOException;
}
