package dev.sluice.jobs.hadoop;

import dev.sluice.jobs.jvm.JobClassLaunch;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/** A {@code java} job with the installed Hadoop on its class path, after its own entries. */
public final class HadoopJavaJob extends HadoopFamilyJob {

    /** Only the client knows its class path, and a job type starts no process itself. */
    private static final String WITH_HADOOP_CLASS_PATH =
            "hadoop=$(\"$1\" classpath) && export CLASSPATH=\"$2:$hadoop\" && shift 2 && exec \"$@\"";

    @Override
    public String name() {
        return "hadoopJava";
    }

    @Override
    public Optional<String> findClient(JobContext machine) {
        return Optional.of(Client.find(machine, "hadoop", "hadoop").program());
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        Client hadoop = Client.find(job, "hadoop", "hadoop");
        JobClassLaunch launch = JobClassLaunch.prepare(job);
        var command = new ArrayList<>(
                List.of("sh", "-c", WITH_HADOOP_CLASS_PATH, name(), hadoop.program(), launch.classPath()));
        command.addAll(launch.command());
        var environment = new HashMap<>(hadoop.environment());
        environment.putAll(identity(job));
        return new Launch(List.of(command), environment);
    }
}
