package dev.sluice.jobs.jvm;

import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The class path that a job's keys ask for. Relative entries start at its working directory. */
public final class ClassPath {

    private ClassPath() {}

    public static List<String> of(JobContext job) throws IOException {
        List<String> own = list(job, "classpath");
        var entries = new ArrayList<>(list(job, "global.classpaths"));
        entries.addAll(own.isEmpty() ? jarsIn(job, job.workingDirectory()) : own);
        entries.addAll(list(job, "jobtype.classpath"));
        entries.addAll(list(job, "jobtype.global.classpath"));
        return entries;
    }

    /** The items of a key that holds a comma list, without the spaces and quotes around them. */
    public static List<String> list(JobContext job, String key) {
        return Arrays.stream(job.properties().get(key, "").split(",", -1))
                .map(item -> item.strip().replaceFirst("^([\"'])(.*)\\1$", "$2"))
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** The absolute paths of a folder's jars, sorted. */
    public static List<String> jarsIn(JobContext job, Path folder) throws IOException {
        return job.files().filesIn(folder).stream()
                .filter(file -> file.endsWith(".jar"))
                .toList();
    }

    static List<String> required(JobContext job) throws IOException {
        List<String> entries = of(job);
        if (entries.isEmpty()) {
            throw new JobException(
                    "The job has no class path: 'classpath' is not set, and its folder holds no jar",
                    "set 'classpath', such as classpath=lib/*");
        }
        return entries;
    }
}
