package dev.sluice.jobs.type;

import java.io.IOException;

/**
 * A kind of {@link Connection} that can be tested. Like a {@link JobType}, it only turns settings into commands, and is
 * found with {@link java.util.ServiceLoader}.
 *
 * <p>If the commands succeed the connection works, and their output {@code message} is shown. Otherwise the last line
 * that they printed is.
 */
public interface ConnectionKind {

    /** In lower case. */
    String name();

    /** @throws JobException if a setting is missing or wrong */
    Launch test(JobContext job, Connection connection) throws IOException;
}
