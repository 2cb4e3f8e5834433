package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Layer;
import dev.sluice.jobs.account.OsUsers;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.type.JobTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A runner with real processes, in a path with spaces. */
abstract class RunnerScenario {
    static final long LOG_CAP = 256 << 10;

    /** Waits until the test makes the file {@code go}, or its folder is removed. */
    static final String HOLD = "until [ -e go ] || [ ! -d \"$PWD\" ]; do sleep 0.02; done";

    @TempDir
    Path temp;

    Path folder;
    Path config;
    Path work;
    AttemptRunner runner;
    Duration grace = Duration.ofSeconds(1);
    private long lastTask = 1000;

    @BeforeEach
    void startRunner() throws IOException {
        folder = temp.resolve("the runner's data");
        config = temp.resolve("config");
        work = Files.createDirectories(temp.toRealPath().resolve("a run"));
        runner = new AttemptRunner(
                new RunnerSettings(folder, config, grace, LOG_CAP, 1 << 20, 1 << 20), JobTypes.builtIn(), users());
    }

    OsUsers users() throws IOException {
        return OsUsers.NO_SWITCHING;
    }

    @AfterEach
    void stopRunner() throws IOException {
        runner.close();
    }

    List<Attempt> restart() throws IOException {
        stopRunner();
        startRunner();
        return runner.recover();
    }

    static JobSpec job(String type, String... keysAndValues) {
        Map<String, String> values = mapOf(keysAndValues);
        var flow = Map.of("azkaban.flow.execid", "7", "azkaban.flow.submituser", "ops", "run.id", "7");
        return new JobSpec("load", type, "daily", "", List.of(Layer.ofData("run", flow), Layer.of("load.job", values)));
    }

    /** The job, with these values below its own keys, as a parent's outputs are. */
    static JobSpec withData(JobSpec job, String... keysAndValues) {
        var layers = new ArrayList<>(job.layers());
        layers.add(1, Layer.ofData("outputs of extract", mapOf(keysAndValues)));
        return new JobSpec(job.name(), job.type(), job.flow(), job.folder(), layers);
    }

    static Map<String, String> mapOf(String... keysAndValues) {
        var values = new HashMap<String, String>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            values.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return values;
    }

    JobSpec script(String text) throws IOException {
        Path file = Files.writeString(Files.createTempFile(work, "job", ".sh"), text);
        return job("command", "command", "bash " + file.getFileName());
    }

    Attempt start(JobSpec job) {
        return runner.start(++lastTask, job, work, secrets());
    }

    JobSecrets secrets() {
        return JobSecrets.none();
    }

    Attempt run(JobSpec job) {
        Attempt attempt = start(job);
        resultOf(attempt);
        return attempt;
    }

    void release() throws IOException {
        Files.createFile(work.resolve("go"));
    }

    static AttemptResult resultOf(Attempt attempt) {
        return attempt.result().copy().orTimeout(60, TimeUnit.SECONDS).join();
    }

    static String logOf(Attempt attempt) throws IOException {
        return new String(attempt.log().read(0, Integer.MAX_VALUE), UTF_8);
    }

    static void awaitLog(Attempt attempt, String text) {
        soon().until(() -> logOf(attempt).contains(text));
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(10));
    }

    ProcessId wrapperOf(Attempt attempt) throws IOException {
        return Note.read(new AttemptFiles(folder, attempt.task()).note()).wrapper();
    }

    /** The processes whose ids jobs have written to a file, and which still live. */
    List<Long> living(String pidFile) throws IOException {
        List<String> pids = Files.readAllLines(work.resolve(pidFile));
        return ProcessTable.all().stream()
                .map(entry -> entry.id().pid())
                .filter(pid -> pids.contains(pid.toString()))
                .toList();
    }
}
