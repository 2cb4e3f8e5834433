package dev.sluice.jobs.type;

import dev.sluice.flow.properties.JobProperties;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Turns a job's properties into commands. It never starts a process itself, so kill, logs and restarts work the same
 * for every type.
 *
 * <p>Types are found with {@link java.util.ServiceLoader}. One instance serves all attempts, from many threads.
 */
public interface JobType {

    /** What a job writes as its {@code type}. */
    String name();

    /**
     * Says what one attempt is to run. Other jobs wait meanwhile, so this has to be quick. It may be called twice,
     * or for an attempt that never starts, so it must write nothing but scratch files.
     *
     * @throws JobException if a setting is wrong or a program is missing; a {@code PropertyException} is shown the
     *     same way
     */
    Launch prepare(JobContext job) throws IOException;

    /** The exit code with which a job says that it had nothing to do, so that it ends as skipped. */
    default OptionalInt skipExitCode() {
        return OptionalInt.empty();
    }

    /** Whether the last line that a failed command printed says what went wrong, and so makes the attempt's reason. */
    default boolean saysWhyItFails() {
        return false;
    }

    /**
     * Whether parameters and outputs are only data to this job. One called {@code env.BASH_ENV} then sets no variable,
     * as it does for Azkaban's types.
     */
    default boolean keepsDataApart(JobProperties properties) {
        return false;
    }

    /**
     * The installed program that jobs of this type would run here, if the type needs one. An executor asks once, as it
     * starts, and jobs go by preference to one that has found it.
     *
     * @param machine has the executor's own properties and environment, and nothing of any project
     * @throws JobException if it is not installed, which is the same as giving none
     */
    default Optional<String> findClient(JobContext machine) {
        return Optional.empty();
    }

    /**
     * Commands that stop what a killed attempt started elsewhere, such as on a cluster. They run once its own processes
     * are gone, in its working directory and with its {@code env.*} variables, each even if another fails.
     *
     * @param log all that the attempt printed, which may be large and need not be text
     */
    default List<List<String>> afterKill(JobContext job, Path log) throws IOException {
        return List.of();
    }
}
