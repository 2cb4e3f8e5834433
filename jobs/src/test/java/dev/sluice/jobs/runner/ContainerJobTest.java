package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.jobs.type.JobFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No engine takes part. The client is a stand-in that notes its arguments, in a file named after the first. */
class ContainerJobTest extends ConnectedScenario {
    private String client;

    @BeforeEach
    void writeClient() throws IOException {
        client = new JobFolder(work).program("my docker", """
                printf '%s\\0' "$@" > "$1"
                printf %s "$TOKEN" > token
                case "$*" in *hold) echo up; sleep 600;; esac""");
        vault.put("secret.TOKEN", "the token");
    }

    private JobSpec container(String key, String value) {
        return job("container", "client", client, "image", "debian:12", "env.TOKEN", "${secret.TOKEN}", key, value);
    }

    private List<String> argumentsOf(String subcommand) throws IOException {
        return List.of(Files.readString(work.resolve(subcommand)).split("\0", 0));
    }

    @Test
    void aValueIsPartOfOneWordAndVariablesArePassedByName() throws IOException {
        outputsOf(withData(
                container("command", "load --note=${v}\n 'a b' \"\" ${v}"), "v", AWKWARD, "options", "--privileged"));

        assertThat(argumentsOf("run"))
                .startsWith("run", "--rm", "--name")
                .containsSequence("--env", "JOB_OUTPUT_PROP_FILE=/sluice/outputs")
                .containsSequence("--env", "SLUICE_RUN_ID", "--env", "TOKEN", "debian:12")
                .endsWith("debian:12", "load", "--note=" + AWKWARD, "a b", "", AWKWARD)
                .anyMatch(word -> word.endsWith(":/sluice/outputs"))
                .noneMatch(word -> word.contains("the token"));
        assertThat(work.resolve("token")).hasContent("the token");
        assertThat(work.resolve("rm")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "image, ${v}, is not the name of an image",
        "options, --network ${v}, would be read as an option",
        "command, sh -ec \"echo ${v}\", would become code",
        "client, ./none, There is no program './none'"
    })
    void whatWouldBeReadAsSomethingElseIsRefused(String key, String text, String reason) {
        assertThat(failureOf(withData(container(key, text), "v", "--privileged")))
                .contains(reason);
        assertThat(work.resolve("run")).doesNotExist();
    }

    @Test
    void aKillRemovesTheContainerAlsoAfterARestart() throws IOException {
        Attempt attempt = start(container("command", "hold"));
        awaitLog(attempt, "up");
        restart();

        assertThat(resultOf(runner.kill(attempt.task())).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(argumentsOf("rm"))
                .containsExactly("rm", "--force", argumentsOf("run").get(3));
    }
}
