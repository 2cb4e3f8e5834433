package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Property;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.secret.NotFetchedException;
import dev.sluice.jobs.secret.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SecretsTest extends RunnerScenario {

    private static final long TASK = 1;
    private static final String PASSWORD = "p@ss/w0rd+9%";
    private static final String STARS = "*".repeat(PASSWORD.length());
    private static final Vault VAULT = Vault.fromKeys(
            Map.of("secret.PW", PASSWORD, "secret.ODD", "$(1 + 1) ${secret.PW}", "secret.UNUSED", "nobody's"));

    @Test
    void aSecretInTwoWritesIsHeldBackAndMaskedEvenAcrossARestart() throws IOException {
        Attempt first = startWithPassword("printf 'is %s' \"${PW:0:5}\"; " + HOLD + "; echo \"${PW:5}!\"");
        soon().until(() -> Files.readString(new AttemptFiles(folder, TASK).log()), "is p@ss/"::equals);
        assertThat(logOf(first)).isEqualTo("is ");

        Attempt adopted = restart().get(0);
        assertThat(logOf(adopted)).isEqualTo("is ");
        release();
        resultOf(adopted);

        assertThat(logOf(adopted)).isEqualTo("is " + STARS + "!\n");
        assertThat(adopted.log().read(5, 3)).asString().isEqualTo("***");
        assertThat(adopted.properties()).contains(new Property("env.PW", "***", "load.job"));
    }

    @Test
    void whatOnlyBeganLikeASecretIsShownAtTheEnd() throws IOException {
        Attempt attempt = startWithPassword("printf 'to p@'");
        resultOf(attempt);

        assertThat(logOf(attempt)).isEqualTo("to p@");
    }

    @Test
    void noPartOfASecretShowsWhereALongLogIsCut() throws IOException {
        Attempt attempt = startWithPassword("yes \"$PW\" | head -n 50000");
        resultOf(attempt);

        assertThat(logOf(attempt).lines().filter(line -> !line.matches("\\**")))
                .singleElement()
                .asString()
                .contains("bytes were dropped here");
    }

    @Test
    void outputsAreMaskedTheSameBeforeAndAfterARestart() throws IOException {
        AttemptResult result = resultOf(
                startWithPassword("echo \"{\\\"url\\\": \\\"x/$PW\\\", \\\"n\\\": 1}\" >\"$JOB_OUTPUT_PROP_FILE\""));

        assertThat(result.outputs()).isEqualTo(Map.of("url", "x/***", "n", "1"));
        assertThat(result.reason()).startsWith("A secret was replaced by *** in these outputs: url.");
        assertThat(resultOf(restart().get(0))).isEqualTo(result);
    }

    @Test
    void aBrokenOutputFileIsReportedWithoutTheBeginningOfTheSecret() throws IOException {
        AttemptResult result = resultOf(startWithPassword("echo \"$PW\" >\"$JOB_OUTPUT_PROP_FILE\""));

        assertThat(result.reason()).contains("not valid JSON", "token '***'");
    }

    @Test
    void aJobThatCannotStartDoesNotQuoteTheSecret() throws IOException {
        Attempt attempt = start(
                job("command", "command", "no-${secret.PW}", "job.dump.properties", "true"),
                JobSecrets.from(VAULT, Set.of()));

        assertThat(resultOf(attempt).reason()).contains("no-***");
        for (Attempt seen : new Attempt[] {attempt, restart().get(0)}) {
            assertThat(logOf(seen) + seen.properties()).contains("no-***").doesNotContain("w0rd");
        }
    }

    @Test
    void theWordsOfASecretThatACommandWasSplitInAreMasked() throws IOException {
        var secrets = JobSecrets.from(Vault.fromKeys(Map.of("secret.PW", "first 'second' third")), Set.of());
        Attempt attempt = start(job("command", "command", "printf [%s] -p${secret.PW}"), secrets);
        resultOf(attempt);

        assertThat(logOf(attempt)).isEqualTo("[-p*****][******][*****]");
    }

    @Test
    void theWordsOfASecretThatStaysWholeAreOrdinaryWords() throws IOException {
        var secrets = JobSecrets.from(Vault.fromKeys(Map.of("secret.PW", "first second")), Set.of());
        Attempt attempt = start(job("command", "command", "printf [%s] '${secret.PW}' first"), secrets);
        resultOf(attempt);

        assertThat(logOf(attempt)).isEqualTo("[************][first]");
    }

    @Test
    void aLongSecretThatAnErrorCutsShortIsMasked() throws IOException {
        var secrets = JobSecrets.from(Vault.fromKeys(Map.of("secret.PW", "k" + "0123456789".repeat(30))), Set.of());
        Attempt attempt = start(job("command", "command", "echo ${secret.PW|+1d}"), secrets);

        assertThat(resultOf(attempt).reason()).contains("is '***', which is not a date");
        assertThat(logOf(attempt)).doesNotContain("0123");
    }

    @Test
    void aValueIsDataAndAJobGetsOnlyWhatItNames() throws IOException {
        Files.writeString(work.resolve("job.sh"), "printf %s \"$ODD\" >odd; cp \"$JOB_PROP_FILE\" seen");
        resultOf(start(
                job("command", "command", "bash job.sh", "env.ODD", "${secret.ODD}"),
                JobSecrets.from(VAULT, Set.of())));

        assertThat(work.resolve("odd")).hasContent("$(1 + 1) ${secret.PW}");
        assertThat(Files.readString(work.resolve("seen"))).doesNotContain("nobody", "w0rd");
    }

    @Test
    void whatAnEarlierJobUsedIsMaskedAndItsFileIsPrivateAndGoes() throws IOException {
        Attempt attempt =
                start(job("command", "command", "echo " + PASSWORD), JobSecrets.from(VAULT, Set.of(PASSWORD)));
        resultOf(attempt);
        var files = new AttemptFiles(folder, TASK);

        assertThat(logOf(attempt)).isEqualTo(STARS + "\n");
        assertThat(Files.getPosixFilePermissions(files.secrets()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        runner.forget(TASK);
        assertThat(files.secrets()).doesNotExist();
    }

    @Test
    void aJobIsPreparedAgainOnceWhatItAskedForHasBeenFetched() {
        var secrets = JobSecrets.onDemand(Set.of());
        JobSpec job = job("command", "command", "echo ${secret.GONE}");

        assertThatExceptionOfType(NotFetchedException.class)
                .isThrownBy(() -> start(job, secrets))
                .matches(missing -> missing.name().equals("GONE"));
        secrets.add(Set.of("GONE"), Set.of(), VAULT);

        assertThat(resultOf(start(job, secrets)).reason())
                .contains("${secret.GONE}, which is not defined", "add it to the project");
    }

    @Test
    void aJobThatUsesNoneFetchesAndKeepsNothing() {
        resultOf(start(
                job("command", "command", "echo ${secret.own}", "secret.own", "x"), JobSecrets.onDemand(Set.of())));

        assertThat(new AttemptFiles(folder, TASK).log()).hasContent("x");
        assertThat(new AttemptFiles(folder, TASK).secrets()).doesNotExist();
    }

    private Attempt startWithPassword(String script) throws IOException {
        Files.writeString(work.resolve("job.sh"), script);
        return start(
                job("command", "command", "bash job.sh", "env.PW", "${secret.PW}"), JobSecrets.from(VAULT, Set.of()));
    }

    private Attempt start(JobSpec job, JobSecrets secrets) {
        return runner.start(TASK, job, work, secrets);
    }
}
