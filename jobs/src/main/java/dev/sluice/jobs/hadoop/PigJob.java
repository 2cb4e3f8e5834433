package dev.sluice.jobs.hadoop;

import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.jvm.ClassPath;
import dev.sluice.jobs.jvm.JobClassLaunch;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Runs {@code pig.script} with the {@code pig} client. */
public final class PigJob extends HadoopFamilyJob {

    @Override
    public String name() {
        return "pig";
    }

    @Override
    public Optional<String> findClient(JobContext machine) {
        return Optional.of(Client.find(machine, "pig", "pig").program());
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        var pig = new ClientLaunch(job, Client.find(job, "pig", "pig"));
        pig.passClassPathIn("PIG_CLASSPATH");
        pig.passJvmOptionsIn("PIG_OPTS");
        if (isOn(job, "use.user.pig.jar")) {
            pig.set("PIG_USER_CLASSPATH_FIRST", "true");
        }
        // Pig reads -D options only before all others.
        settings(job).forEach((key, value) -> pig.add("-D" + key + "=" + value));

        var parameters = new TreeMap<>(job.properties().withPrefix("param."));
        parameters.keySet().removeIf(key -> key.startsWith("override."));
        parameters.replaceAll((key, value) -> quotedIfNeeded(value));
        pig.addEach("-param", parameters);
        ClassPath.list(job, "paramfile").forEach(file -> pig.add("-param_file", file));
        if (isOn(job, "debug")) {
            pig.add("-debug", "DEBUG");
        }
        // Pig's own log goes away with the attempt, so its stack traces are printed as well.
        String logFile = FileNames.toText(job.scratchFile("pig.log"));
        pig.set("PIG_LOG_FILE", logFile);
        pig.add(
                "-verbose",
                "-logfile",
                logFile,
                job.properties().require("pig.script").strip());
        return pig.build();
    }

    /** Pig refuses an empty value, and silently cuts one short that has a space after its first word. */
    private static String quotedIfNeeded(String value) {
        String text = value.strip();
        return text.matches("(?s)([A-Za-z_]\\w*+\\s.*)?") ? '"' + text.replace("\"", "\\\"") + '"' : value;
    }

    private static Map<String, String> settings(JobContext job) {
        var jars = new ArrayList<>(ClassPath.list(job, "default.pig.additional.jars"));
        jars.addAll(ClassPath.list(job, "pig.additional.jars"));
        var settings = new TreeMap<>(Map.of(
                "udf.import.list", String.join(":", ClassPath.list(job, "udf.import.list")),
                "pig.additional.jars", String.join(":", jars),
                "hadoop.job.ugi", job.properties().get("hadoop.job.ugi", "").strip()));
        settings.values().removeIf(String::isEmpty);
        settings.putAll(JobClassLaunch.hadoopConfiguration(job));
        return settings;
    }
}
