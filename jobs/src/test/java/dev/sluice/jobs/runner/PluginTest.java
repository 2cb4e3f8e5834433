package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.secret.ConnectionTasks;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.Vault;
import dev.sluice.jobs.type.JobFolder;
import dev.sluice.jobs.type.JobTypes;
import dev.sluice.jobs.type.WaitKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;

class PluginTest extends RunnerScenario {
    private static final Path EXAMPLE = Path.of("../examples/plugin-run-parts");

    private Path plugins() throws IOException {
        return Files.createDirectories(temp.resolve("my plugins"));
    }

    @Test
    void theExampleAddsAJobType() throws IOException {
        Path classes = temp.resolve("classes");
        Path source = EXAMPLE.resolve("src/main/java/example/runparts/RunPartsJob.java");
        Path resources = EXAMPLE.resolve("src/main/resources");
        JdkTools.run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source);
        JdkTools.run("jar", "-cf", plugins().resolve("run-parts.jar"), "-C", classes, ".", "-C", resources, ".");
        PathUtils.copyDirectory(EXAMPLE.resolve("project"), work);
        assertThat(resultOf(run(job("runParts"))).reason()).contains("no job type 'runParts'");

        stopRunner();
        runner = new AttemptRunner(RunnerSettings.withDefaults(folder, config), JobTypes.withPlugins(plugins()));
        Attempt attempt = run(job("runParts", "parts", "nightly.d"));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(logOf(attempt)).containsSubsequence("load: fetching", "load: reporting");
        assertThat(resultOf(run(job("runParts", "parts", "weekly.d"))).reason()).contains("no folder 'weekly.d'. Fix:");
    }

    @Test
    void aPluginAddsAKindOfConnection() throws IOException {
        var sources = new JobFolder(temp.resolve("sources"));
        String source = sources.file("Queue.java", """
                import dev.sluice.jobs.type.*;
                public class Queue implements ConnectionKind {
                    public String name() { return "queue"; }
                    public Launch test(JobContext job, Connection it) {
                        return Launch.ofCommand(java.util.List.of("echo", "reached", it.require("host")));
                    }
                }""");
        sources.file("META-INF/services/dev.sluice.jobs.type.ConnectionKind", "Queue");
        JdkTools.run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), source);
        JdkTools.run("jar", "-cf", plugins().resolve("queue.jar"), "-C", sources.root(), ".");
        assertThat(resultOf(run(job(ConnectionTasks.testOf("queue")))).reason()).contains("no test for", "'queue'");
        stopRunner();
        runner = new AttemptRunner(RunnerSettings.withDefaults(folder, config), JobTypes.withPlugins(plugins()));
        var vault = Vault.fromKeys(Map.of("connection.orders.kind", "queue", "connection.orders.host", "mq"));

        Attempt attempt = runner.start(
                1,
                job(ConnectionTasks.testOf("queue"), "connection", "orders"),
                work,
                JobSecrets.from(vault, Set.of()));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(logOf(attempt)).isEqualTo("reached mq\n");
    }

    @Test
    void aJarAddsAKindOfWait() throws IOException {
        var sources = new JobFolder(temp.resolve("sources"));
        sources.file("META-INF/services/" + WaitKind.class.getName(), "FolderWait");
        String source = sources.file("FolderWait.java", """
                import dev.sluice.jobs.type.*;
                public class FolderWait implements WaitKind {
                    public String name() { return "folder"; }
                    public Launch check(JobContext job) {
                        return Launch.ofCommand(java.util.List.of("ls", "-d", job.properties().require("folder")));
                    }
                }
                """);
        JdkTools.run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), source);
        JdkTools.run("jar", "-cf", plugins().resolve("folder.jar"), "-C", sources.root(), ".");
        assertThat(resultOf(run(job("wait.folder"))).reason()).startsWith("There is no kind of wait 'folder'");

        stopRunner();
        runner = new AttemptRunner(RunnerSettings.withDefaults(folder, config), JobTypes.withPlugins(plugins()));
        Attempt notYet = run(job("wait.folder", "folder", "inbox"));
        Files.createDirectory(work.resolve("inbox"));

        assertThat(LastWords.explain(resultOf(notYet), notYet.log()).reason())
                .startsWith("ls: ")
                .contains("inbox");
        assertThat(resultOf(run(job("wait.folder", "folder", "inbox"))).outcome())
                .isEqualTo(Outcome.SUCCEEDED);
    }

    @Test
    void aTypeThatThrowsAnErrorStillLetsItsAttemptEnd() {
        assertThat(resultOf(start(job("cluster", "breaks.in", "prepare"))).reason())
                .contains("a bug in prepare");

        Attempt attempt = start(job("cluster", "breaks.in", "afterKill"));
        awaitLog(attempt, "application_7");
        assertThat(resultOf(runner.kill(attempt.task())).reason()).contains("killed", "a bug in afterKill");
    }

    @Test
    void aJarThatLacksItsClassIsNamed() throws IOException {
        JdkTools.run("jar", "-cf", plugins().resolve("half.jar"), "-C", EXAMPLE.resolve("src/main/resources"), ".");

        assertThatThrownBy(() -> JobTypes.withPlugins(plugins())).hasMessageContainingAll("half.jar", "Fix:");
    }

    @Test
    void aFileThatIsNoJarIsNamed() throws IOException {
        new JobFolder(plugins()).file("torn.jar", "PK");

        assertThatThrownBy(() -> JobTypes.withPlugins(plugins())).hasMessageContainingAll("torn.jar", "Fix:");
    }
}
