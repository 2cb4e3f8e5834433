package dev.sluice.jobs.runner;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Layer;
import dev.sluice.jobs.secret.JobSecrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The properties that only the runner knows, most of them paths on this machine. */
final class BuiltIns {
    static final String WORKING_DIR = "working.dir";

    private static final String SOURCE = "built-in";
    private static final String JVM_ARGS = "jvm.args";

    private BuiltIns() {}

    /** All that an attempt sees: the server's layers, then the job's, then the built-in keys. */
    static JobProperties over(
            List<Layer> server,
            JobSpec job,
            Path runDirectory,
            AttemptFiles files,
            int valueLength,
            JobSecrets secrets) {
        var layers = new ArrayList<>(server);
        layers.addAll(job.layers());
        Path home = FileNames.resolve(runDirectory.toAbsolutePath(), job.folder());
        JobProperties given = JobProperties.of(List.copyOf(layers), valueLength, secrets::property);
        String run = given.get("azkaban.flow.execid", "0");
        String attempt = given.get("azkaban.job.attempt", "0");
        String stem = "_job." + run + "." + (attempt.equals("0") ? "" : attempt + ".") + job.name();
        String workingDirectory = FileNames.toText(
                FileNames.resolve(home, given.get(WORKING_DIR, "").strip()).normalize());

        var values = new HashMap<String, String>();
        values.put(WORKING_DIR, workingDirectory);
        values.put("azkaban.job.log.file", FileNames.toText(files.log()));
        values.put("azkaban.job.attachment.file", workingDirectory + "/" + stem + ".attach");
        values.put("azkaban.job.metadata.file", stem + ".meta");
        values.put("azkaban.memory.check", "true");
        String submitter = given.get("azkaban.flow.submituser");
        if (submitter != null) {
            layers.add(0, Layer.ofData(SOURCE, Map.of("user.to.proxy", submitter)));
        }
        layers.add(jvmArgs(layers, job, run));
        layers.add(Layer.ofData(SOURCE, values));
        return JobProperties.of(layers, valueLength, secrets::property);
    }

    /** Prefixes the value as it was written, so that it is still worked out only for a job that uses it. */
    private static Layer jvmArgs(List<Layer> layers, JobSpec job, String run) {
        String prefix =
                String.join(" ", define("flowid", job.flow()), define("execid", run), define("jobid", job.name()));
        for (int i = layers.size() - 1; i >= 0; i--) {
            Layer layer = layers.get(i);
            String written = layer.values().get(JVM_ARGS);
            if (written != null) {
                return new Layer(layer.source(), Map.of(JVM_ARGS, prefix + " " + written), layer.literal());
            }
        }
        return Layer.ofData(SOURCE, Map.of(JVM_ARGS, prefix));
    }

    private static String define(String name, String value) {
        return "'-Dazkaban." + name + "=" + value.replace("'", "'\"'\"'") + "'";
    }
}
