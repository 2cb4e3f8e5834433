package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.jobs.type.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The clients here are small scripts that stand in for the real ones. */
class HadoopJobsTest extends RunnerScenario {

    private JobFolder installation() {
        return new JobFolder(temp.resolve("the clients"));
    }

    private String home() {
        return installation().root().toString();
    }

    @Test
    void aClientIsFoundWhereTheExecutorsSettingsPutIt() throws IOException {
        installation().program("bin/spark-submit", "true");
        Files.writeString(
                Files.createDirectories(config).resolve("global.properties"),
                "spark.home=%1$s\npig.home=%1$s".formatted(home()));
        restart();
        assertThat(runner.findClients())
                .containsEntry("spark", home() + "/bin/spark-submit")
                .doesNotContainKey("pig");
    }

    @Test
    void hadoopJavaGetsHadoopsClassPathAndTheInjectedConfiguration() throws IOException {
        Path hadoopClasses = installation().root().resolve("classes");
        installation().program("bin/hadoop", "[ \"$1\" = classpath ] && echo \"$HADOOP_HOME/classes\"");
        JdkTools.compile(hadoopClasses, "Configuration", """
                package org.apache.hadoop.conf;
                public class Configuration {
                    public static void addDefaultResource(String name) throws Exception {
                        ClassLoader.getSystemResourceAsStream(name).transferTo(System.out);
                    }
                }
                """);
        JdkTools.compile(work, "Job", "public class Job { public void run() {} }");

        Attempt attempt = run(job(
                "hadoopJava",
                "job.class",
                "Job",
                "classpath",
                ".",
                "hadoop.home",
                home(),
                "java.binary.path",
                JdkTools.JAVA,
                "hadoop-inject.k",
                "a<b"));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(logOf(attempt))
                .contains("<configuration><property><name>k</name><value>a&lt;b</value></property></configuration>");
    }

    @Test
    void aJvmOptionWithSpacesAndQuotesReachesAClientsJvm() throws IOException {
        installation().program("bin/hive", "exec \"$JAVA\" $HADOOP_CLIENT_OPTS -XshowSettings:properties -version");

        Attempt attempt = run(job(
                "hive",
                "hive.script",
                "q.hql",
                "hive.home",
                home(),
                "env.JAVA",
                JdkTools.JAVA,
                "jvm.args",
                "\"-Downer=it's mine\""));

        assertThat(logOf(attempt)).contains("owner = it's mine", "azkaban.jobid = load");
    }

    @Test
    void aKillAlsoKillsTheApplicationOnTheCluster() throws IOException {
        installation().program("bin/spark-submit", "echo Submitted application application_17_0003; " + HOLD);
        installation().program("bin/yarn", "echo \"yarn $* as $HADOOP_PROXY_USER\"");
        Attempt attempt = start(job(
                "spark",
                "execution-jar",
                "hdfs:///app.jar",
                "spark.home",
                home(),
                "hadoop.home",
                home(),
                "azkaban.should.proxy",
                "true"));
        awaitLog(attempt, "Submitted");

        runner.kill(attempt.task());

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(logOf(attempt)).contains("yarn application -kill application_17_0003 as ops");
    }

    @Test
    void aKillSaysSoIfItCannotReachTheCluster() throws IOException {
        Attempt attempt = start(
                job("hadoopShell", "command", "sh -c 'echo application_17_0004; " + HOLD + "'", "hadoop.home", home()));
        awaitLog(attempt, "application_17_0004");

        runner.kill(attempt.task());

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(logOf(attempt) + resultOf(attempt).reason()).contains("'yarn' is not installed");
    }

    @Test
    void hadoopShellSaysWhichCommandItSkips() throws IOException {
        Attempt attempt = run(job(
                "hadoopShell",
                "command",
                "kinit 100%",
                "command.1",
                "echo next",
                "command.blacklist.regex",
                "kinit.*"));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(logOf(attempt))
                .contains("Skipped, because it matches command.blacklist.regex: kinit 100%\n", "next");
    }
}
