package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.secret.ConnectionTasks;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.Vault;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A runner whose jobs have connections. */
abstract class ConnectedScenario extends RunnerScenario {
    static final String AWKWARD = "it's \"a\" \\ ; -- <b>&x=1#/?$(touch ran) é😀\r\nBcc: x";

    final Map<String, String> vault = new HashMap<>();

    ConnectedScenario() {
        grace = Duration.ofSeconds(30);
    }

    void connect(String name, String kind, String... settings) {
        vault.put("connection." + name + ".kind", kind);
        mapOf(settings).forEach((key, value) -> vault.put("connection." + name + "." + key, value));
    }

    @Override
    JobSecrets secrets() {
        return JobSecrets.from(Vault.fromKeys(vault), Set.of());
    }

    Map<String, String> outputsOf(JobSpec job) throws IOException {
        Attempt attempt = run(job);
        assertThat(resultOf(attempt).outcome())
                .as(resultOf(attempt).reason() + "\n" + logOf(attempt))
                .isEqualTo(Outcome.SUCCEEDED);
        return resultOf(attempt).outputs();
    }

    /** As it is shown for a job, a check or a connection's test. */
    String failureOf(JobSpec job) {
        Attempt attempt = run(job);
        AttemptResult result = resultOf(attempt);
        assertThat(result.outcome()).isEqualTo(Outcome.FAILED);
        return (job.type().contains(".") ? LastWords.explain(result, attempt.log()) : result).reason();
    }

    JobSpec testOf(String connection) {
        return job(ConnectionTasks.testOf(vault.get("connection." + connection + ".kind")), "connection", connection);
    }
}
