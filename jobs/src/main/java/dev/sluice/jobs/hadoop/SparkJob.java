package dev.sluice.jobs.hadoop;

import dev.sluice.flow.project.FileNames;
import dev.sluice.jobs.jvm.ClassPath;
import dev.sluice.jobs.jvm.JobClassLaunch;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Runs {@code execution-jar} with {@code spark-submit}. */
public final class SparkJob extends HadoopFamilyJob {

    /** Each of these keys becomes the option of the same name. */
    private static final List<String> OPTIONS = List.of(StringUtils.split("""
            master deploy-mode class name packages repositories py-files files properties-file driver-memory
            driver-java-options driver-library-path driver-class-path executor-memory proxy-user executor-cores
            driver-cores queue num-executors archives principal keytab"""));

    @Override
    public String name() {
        return "spark";
    }

    @Override
    public Optional<String> findClient(JobContext machine) {
        return Optional.of(client(machine).program());
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        var spark = new ClientLaunch(job, client(job));
        spark.passClassPathIn("SPARK_DIST_CLASSPATH");
        spark.passJvmOptionsIn("SPARK_SUBMIT_OPTS");
        String heap = job.properties().get("Xmx", "").strip();
        if (!heap.isEmpty() && !job.properties().get("deploy-mode", "").strip().equals("cluster")) {
            // The client is the driver, and Spark would override -Xmx with its own default.
            spark.set("SPARK_DRIVER_MEMORY", heap);
        }
        for (String option : OPTIONS) {
            addOption(spark, option, job.properties().get(option, "").strip());
        }
        addOption(spark, "jars", String.join(",", jars(job)));
        JobClassLaunch.hadoopConfiguration(job)
                .forEach((key, value) -> spark.add("--conf", "spark.hadoop." + key + "=" + value));
        spark.addEach("--conf", job.properties().withPrefix("conf."));
        for (String flag : job.properties().withPrefix("flag.").keySet()) {
            if (isOn(job, "flag." + flag)) {
                spark.add("--" + flag);
            }
        }
        spark.add(application(job));
        spark.add(StringUtils.split(job.properties().get("params", ""), ' '));
        return spark.build();
    }

    private static void addOption(ClientLaunch spark, String option, String value) {
        if (!value.isEmpty()) {
            spark.add("--" + option, value);
        }
    }

    private static Client client(JobContext job) {
        String version = job.properties().get("spark-version", "").strip();
        if (version.isEmpty()) {
            return Client.find(job, "spark", "spark-submit");
        }
        String homeKey = "spark." + version + ".home";
        if (job.properties().get(homeKey) == null) {
            throw new JobException(
                    "This executor does not know where Spark %s is installed".formatted(version),
                    "set '%s' to its folder, or leave out 'spark-version'".formatted(homeKey));
        }
        return Client.in(job, homeKey, "spark", "spark-submit");
    }

    private static List<String> jars(JobContext job) throws IOException {
        var jars = new ArrayList<String>();
        for (String item : ClassPath.list(job, "jars")) {
            if (item.endsWith("*") && !isUri(item)) {
                jars.addAll(ClassPath.jarsIn(job, folderOf(job, item)));
            } else {
                jars.add(item);
            }
        }
        return jars;
    }

    /** The file that {@code execution-jar} names, or else the only one whose name starts that way. */
    private static String application(JobContext job) throws IOException {
        String given = job.properties().require("execution-jar").strip();
        if (isUri(given)) {
            return given;
        }
        Path exact = FileNames.resolve(job.workingDirectory(), given);
        if (Files.isRegularFile(exact)) {
            return FileNames.toText(exact);
        }
        String prefix = nameOf(given).replaceFirst("\\.(jar|py)$", "");
        List<String> matches = job.files().filesIn(folderOf(job, given)).stream()
                .filter(file -> nameOf(file).startsWith(prefix) && (file.endsWith(".jar") || file.endsWith(".py")))
                .toList();
        if (matches.size() != 1) {
            throw new JobException(
                    "'execution-jar' is '%s', which matches %s"
                            .formatted(
                                    given,
                                    matches.isEmpty()
                                            ? "no .jar or .py file"
                                            : matches.stream()
                                                    .map(SparkJob::nameOf)
                                                    .toList()),
                    "give the path of one file, from the job's folder");
        }
        return matches.get(0);
    }

    private static boolean isUri(String path) {
        return path.contains(":/");
    }

    private static Path folderOf(JobContext job, String path) {
        int slash = path.lastIndexOf('/');
        return slash < 0
                ? job.workingDirectory()
                : FileNames.resolve(job.workingDirectory(), path.substring(0, slash + 1));
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
