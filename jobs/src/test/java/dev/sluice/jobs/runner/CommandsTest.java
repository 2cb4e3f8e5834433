package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.Property;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest extends RunnerScenario {

    @Test
    void commandsRunInOrderUntilOneFails() throws IOException {
        Attempt attempt = run(job(
                "command", "command", "echo one", "command.1", "sh -c 'echo two >&2; exit 3'", "command.2", "echo no"));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(resultOf(attempt).exitCode()).isEqualTo(3);
        assertThat(logOf(attempt)).isEqualTo("""
                [sluice] Command 1 of 3: echo
                one
                [sluice] Command 2 of 3: sh
                two
                [sluice] Command 2 of 3 exited with code 3.
                """);
    }

    @Test
    void argumentsStayData() throws IOException {
        Attempt attempt = run(job("command", "command", "printf %s| * ~ $HOME `id` a;b \"it's\" !! \\n 地理\t\u0001"));

        assertThat(logOf(attempt)).isEqualTo("*|~|$HOME|`id`|a;b|it's|!!|\\n|地理\t\u0001|");
    }

    @Test
    void aNoopSucceedsWithAnEmptyLog() {
        Attempt attempt = run(job("noop", "unused", "${undefined}"));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(resultOf(attempt).startedAt()).isNotNull();
        assertThat(attempt.log().length()).isZero();
    }

    @Test
    void envKeysOfAnyNameBecomeVariables() throws IOException {
        Attempt attempt = run(job(
                "command",
                "command",
                "env",
                "env.a.b-c",
                "dotted",
                "env.UID",
                "5",
                "env.PATH",
                "/nowhere",
                "env.Text",
                "it's ${x}",
                "x",
                "é"));

        assertThat(logOf(attempt).lines())
                .contains("a.b-c=dotted", "UID=5", "PATH=/nowhere", "Text=it's é", "JOB_NAME=load", "SLUICE_RUN_ID=7")
                .contains("HOME=" + System.getenv("HOME"))
                .noneMatch(line -> line.startsWith("sluice_") || line.startsWith("SLUICE_SERVICE_SECRET"))
                .noneMatch(line -> line.startsWith("SPRING_"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aCommandInheritsNoDescriptorAndNoSignalSetting() throws IOException {
        String descriptors = logOf(run(job("command", "command", "ls /proc/self/fd")));
        String signals = logOf(run(job("command", "command", "grep -E Sig(Blk|Ign) /proc/self/status")));

        // The fourth is the one with which ls reads the folder.
        assertThat(descriptors.lines()).containsExactly("0", "1", "2", "3");
        // Signals 32 and 33 are the C library's own, and no program can set them.
        assertThat(signals.lines()).hasSize(2).allMatch(line -> line.matches(".*\t0000000[01][08]0000000"));
    }

    @Test
    void thePropertyFileHoldsAllLayersResolved() throws IOException {
        Files.createDirectories(config.resolve("jobtypes/command"));
        Files.writeString(config.resolve("global.properties"), "\uFEFFa=café\r\nb=global\r\nuser.to.proxy=root\r\n");
        Files.writeString(config.resolve("jobtypes/command/plugin.properties"), "b=type\nc=type\n");
        restart();

        Attempt attempt =
                run(job("command", "command", "sh -c 'cat \"$JOB_PROP_FILE\"'", "c", "${b}!", "jvm.args", "-D${a}"));

        var seen = new Properties();
        seen.load(new StringReader(logOf(attempt)));
        assertThat(seen)
                .containsAllEntriesOf(Map.of("a", "café", "b", "type", "c", "type!", "user.to.proxy", "ops"))
                .containsEntry("working.dir", work.toString())
                .containsEntry("azkaban.job.metadata.file", "_job.7.load.meta")
                .containsEntry(
                        "jvm.args", "'-Dazkaban.flowid=daily' '-Dazkaban.execid=7' '-Dazkaban.jobid=load' -Dcafé");
        assertThat(attempt.properties())
                .contains(new Property("b", "type", "executor's jobtypes/command/plugin.properties"));
    }

    @Test
    void propertiesAreDumpedOnRequestWithoutTheMaskedOnes() throws IOException {
        Attempt attempt = run(job("noop", "job.dump.properties", "TRUE", "table", "orders", "key_X", "s3cr3t"));

        assertThat(logOf(attempt)).contains("table=orders", "key_X=***").doesNotContain("s3cr3t");
        assertThat(attempt.properties())
                .extracting(Property::value)
                .contains("orders", "***")
                .doesNotContain("s3cr3t");
    }

    @Test
    void aGivenWorkingDirectoryIsRelativeToTheJobsFolder() throws IOException {
        Files.createDirectories(FileNames.resolve(work, "清洗/sub"));
        JobSpec plain = job("command", "command", "pwd", "working.dir", "${name} ", "name", "sub");

        Attempt attempt = run(new JobSpec("load", "command ", "daily", "清洗", plain.layers()));

        assertThat(logOf(attempt)).isEqualTo(work + "/清洗/sub\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "comand  | x             | 1          | no job type 'comand'",
                "command | command       | echo ${no} | no",
                "command | retries       | three      | 'retries' is 'three'",
                "command | retry.backoff | 5s         | 'retry.backoff' is '5s'",
                "command | retry.backoff.max | 1h     | 'retry.backoff.max' is '1h'",
                "command | retry.backoff.factor | x2  | 'retry.backoff.factor' is 'x2'",
                "command | command       | cd /        | The program 'cd' was not found",
                "command | command.1     | missing    | The program 'missing' was not found",
                "command | command       | ./data.txt | is not executable",
                "command | command       | data.txt   | write './data.txt'",
                "command | command.1     | ''         | commands is empty",
                "command | working.dir   | nowhere    | nowhere does not exist",
            })
    void aBadSettingFailsTheAttemptWithItsCauseAndFix(String type, String key, String value, String cause)
            throws IOException {
        Files.writeString(work.resolve("data.txt"), "");

        Attempt attempt = run(job(type, "command", "true", "retries", " 2 ", key, value));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(resultOf(attempt).reason()).contains(cause, "Fix: ");
        assertThat(logOf(attempt)).endsWith("[sluice] " + resultOf(attempt).reason() + "\n");
    }

    @Test
    void aScriptWithWindowsLineEndsIsToldSo() throws IOException {
        Files.writeString(work.resolve("run.sh"), "#!/bin/sh\r\necho ok\r\n")
                .toFile()
                .setExecutable(true);

        assertThat(resultOf(start(job("command", "command", "./run.sh"))).reason())
                .contains("Windows line ends", "Fix: ");
    }

    @Test
    void aCommandThatASignalEndsIsExplainedByThatAndShowsNoVariable() throws IOException {
        Attempt attempt = run(job("command", "command", "sh -c 'echo busy; kill -9 $$'", "env.MINE", "private"));

        assertThat(logOf(attempt)).startsWith("busy\n").doesNotContain("private");
        assertThat(LastWords.explain(resultOf(attempt), attempt.log()).reason()).contains("signal 9");
    }

    @Test
    void aProgramThatIsNamedLikeAShellsBuiltinIsLookedForLikeAnyOther() throws IOException {
        AttemptResult result = resultOf(run(job("command", "command", "true", "command.1", "export LEFT=behind")));

        assertThat(result.reason()).contains("The program 'export' was not found");
    }

    @Test
    void aScriptWithNoInterpreterLineRunsInAFreshShell() throws IOException {
        String text = "echo one >file; echo \"$1\" >file; cat file; command -v sluice_run; true";
        Files.writeString(work.resolve("run.sh"), text).toFile().setExecutable(true);

        assertThat(logOf(run(job("command", "command", "./run.sh two", "run.date", "${unused}"))))
                .isEqualTo("two\n");
    }

    @Test
    void badCharactersInOutputsAreReplaced() throws IOException {
        Attempt attempt = run(script("printf %s '{\"k\":\"x\\u0000y\",\"s\":\"\\ud800\"}' >\"$JOB_OUTPUT_PROP_FILE\""));

        assertThat(resultOf(attempt).outputs()).isEqualTo(Map.of("k", "x\uFFFDy", "s", "\uFFFD"));
    }

    @Test
    void malformedOutputsAreReportedButTheJobSucceeds() throws IOException {
        Attempt attempt = run(script("echo k=v >\"$JOB_OUTPUT_PROP_FILE\""));

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(logOf(attempt)).contains("not valid JSON");
    }

    @Test
    void outputsMayReachTheirLimitButNotPassIt() throws IOException {
        String value = "x".repeat((1 << 20) - "{\"k\":\"\"}".length());
        Files.writeString(work.resolve("full.json"), "{\"k\":\"" + value + "\"}");

        AttemptResult full = resultOf(start(script("cat full.json >\"$JOB_OUTPUT_PROP_FILE\"")));
        Attempt over = run(script("{ cat full.json; echo; } >\"$JOB_OUTPUT_PROP_FILE\""));

        assertThat(full.outputs()).isEqualTo(Map.of("k", value));
        assertThat(resultOf(over).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(logOf(over)).contains("1048577 bytes", "limit of 1048576 bytes");
    }
}
