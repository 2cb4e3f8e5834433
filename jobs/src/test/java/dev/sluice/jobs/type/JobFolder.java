package dev.sluice.jobs.type;

import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Layer;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** A job's folder, for tests that look at what a type would run. */
public record JobFolder(Path root) {

    private static final JobTypes TYPES = JobTypes.builtIn();

    private static Map<String, String> keys(String jobFile) throws IOException {
        var parsed = new Properties();
        parsed.load(new StringReader(jobFile));
        var keys = new HashMap<String, String>();
        parsed.stringPropertyNames().forEach(key -> keys.put(key, parsed.getProperty(key)));
        return keys;
    }

    /** Writes a file, and returns its absolute path. */
    public String file(String name, String content) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content).toString();
    }

    /** Writes a shell script that can be run, and returns its absolute path. */
    public String program(String name, String script) throws IOException {
        String file = file(name, "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(Path.of(file), PosixFilePermissions.fromString("rwxr-xr-x"));
        return file;
    }

    public Launch prepare(String type, String jobFile) throws IOException {
        return TYPES.named(type).prepare(context(jobFile));
    }

    public List<List<String>> afterKill(String type, String jobFile, Path log) throws IOException {
        return TYPES.named(type).afterKill(context(jobFile), log);
    }

    private JobContext context(String jobFile) throws IOException {
        var properties = JobProperties.of(List.of(Layer.of("job", keys(jobFile))));
        return new JobContext(
                "job",
                properties,
                root,
                properties.withPrefix("env."),
                root.resolve("scratch"),
                connection -> Optional.empty(),
                JobFiles.OWN);
    }
}
