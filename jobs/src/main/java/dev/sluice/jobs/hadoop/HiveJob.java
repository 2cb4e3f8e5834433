package dev.sluice.jobs.hadoop;

import dev.sluice.jobs.jvm.JobClassLaunch;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.util.Optional;

/** Runs {@code hive.script} with the {@code hive} client. */
public final class HiveJob extends HadoopFamilyJob {

    @Override
    public String name() {
        return "hive";
    }

    @Override
    public Optional<String> findClient(JobContext machine) {
        return Optional.of(Client.find(machine, "hive", "hive").program());
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        var hive = new ClientLaunch(job, Client.find(job, "hive", "hive"));
        hive.passClassPathIn("HADOOP_CLASSPATH");
        hive.passJvmOptionsIn("HADOOP_CLIENT_OPTS");
        hive.addEach("-hiveconf", JobClassLaunch.hadoopConfiguration(job));
        hive.addEach("-hiveconf", job.properties().withPrefix("hiveconf."));
        if (isOn(job, "debug")) {
            hive.add("-hiveconf", "hive.root.logger=INFO,console");
        }
        hive.addEach("-hivevar", job.properties().withPrefix("hivevar."));
        hive.add("-f", job.properties().require("hive.script").strip());
        return hive.build();
    }
}
