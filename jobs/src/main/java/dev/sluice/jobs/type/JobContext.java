package dev.sluice.jobs.type;

import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.JobProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One attempt, as its type sees it. Convert between paths and text with {@link FileNames}, which works in any locale.
 *
 * @param name the job's plain name
 * @param workingDirectory where its commands start; it is absolute and exists
 * @param environment what its commands will see: the executor's variables, {@code env.*} and the {@code JOB_*} ones
 * @param scratch a folder for this attempt alone, which {@link #scratchFile} makes and which is removed afterwards
 * @param files the way to read what the job names
 */
public record JobContext(
        String name,
        JobProperties properties,
        Path workingDirectory,
        Map<String, String> environment,
        Path scratch,
        Function<String, Optional<Connection>> connections,
        JobFiles files) {

    /**
     * One of the project's connections, or one that is shared with it. Asking may end this preparation with an unchecked
     * exception, which has to be let through: the executor then fetches the connection and prepares the job again.
     *
     * @throws JobException if there is none of that name
     */
    public Connection connection(String connectionName) {
        return connections
                .apply(connectionName.strip())
                .orElseThrow(() -> new JobException(
                        "The project has no connection '%s'".formatted(connectionName),
                        "add it to the project, or have another project share it; sluice run takes it from --secrets"));
    }

    /** @throws JobException also if it is of another kind */
    public Connection connection(String connectionName, String kind) {
        Connection connection = connection(connectionName);
        if (!connection.kind().equals(kind)) {
            throw new JobException(
                    "This needs a connection of kind %s, not %s".formatted(kind, connection),
                    "set the job's own 'connection'; an empty one undoes what the flow's config gives");
        }
        return connection;
    }

    /** Those of the environment that mean something on another machine: the job's name, its run's and {@code env.*}. */
    public Map<String, String> portableVariables() {
        Set<String> own = properties.settings().evaluatedWithPrefix("env.").keySet();
        var variables = new TreeMap<>(environment);
        variables.keySet().removeIf(it -> !own.contains(it) && !it.equals("JOB_NAME") && !it.startsWith("SLUICE_RUN_"));
        return variables;
    }

    /** Where the type may write a file for its commands to read. */
    public Path scratchFile(String fileName) throws IOException {
        return Files.createDirectories(scratch).resolve(fileName);
    }

    /**
     * The file that a command with this first word would run. A word with a slash is a path from the working directory.
     * Any other is looked for on the executor's {@code PATH}, as Azkaban does, and then on the job's own.
     */
    public Optional<Path> findProgram(String program) {
        Stream<String> candidates = program.contains("/")
                ? Stream.of(program)
                : Stream.of(System.getenv().getOrDefault("PATH", "/usr/bin:/bin"), environment.getOrDefault("PATH", ""))
                        .flatMap(path -> Arrays.stream(path.split(":", -1)))
                        .filter(folder -> !folder.isEmpty())
                        .map(folder -> folder + "/" + program);
        return files.firstProgram(candidates.map(candidate -> FileNames.resolve(workingDirectory, candidate)));
    }
}
