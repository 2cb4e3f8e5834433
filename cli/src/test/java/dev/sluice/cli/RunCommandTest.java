package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.jobs.workspace.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path project;

    @Test
    void jobsRunInOrderInACopyWithParametersAndOutputs() throws IOException {
        write("count.sh", "echo '{\"rows\": 42}' > \"$JOB_OUTPUT_PROP_FILE\"; touch made; printf 'no line end'");
        write("count.job", "type=command\ncommand=sh count.sh");
        write("report.job", "type=command\ndependencies=count\ncommand=echo ${rows} rows on ${day}");

        assertThat(run("--param", "day=monday")).isZero();
        assertThat(shown()).isEqualTo("""
                count started
                count | no line end
                count SUCCEEDED
                report started
                report | 42 rows on monday
                report SUCCEEDED
                Flow report SUCCEEDED
                """);
        assertThat(project.resolve("made")).doesNotExist();
    }

    @Test
    void variablesAndSecretsComeFromAFileAndTheSecretsAreMasked(@TempDir Path elsewhere) throws IOException {
        write("use.job", "type=command\ncommand=sh -c 'echo ${var.city} $PW | tee left'\nenv.PW=${secret.PW}");
        write("show.job", "type=command\ndependencies=use\ncommand=cat left");
        Path file =
                Files.writeString(elsewhere.resolve("dev.properties"), "\uFEFFvar.city=Bern\r\nsecret.PW=hunter2\r\n");

        assertThat(run("--secrets", file.toString())).isZero();
        assertThat(shown()).contains("use | Bern *******\n", "show | Bern *******\n");

        Files.writeString(file, "connection.dwh.url=jdbc:postgresql://db/sales");
        assertThat(run("--secrets", file.toString())).isEqualTo(2);
        assertThat(err.toString()).contains("connection.dwh.kind is missing");
    }

    @Test
    void aFailureIsRetriedThenExplainedAndItsFilesAreKept() throws IOException {
        write("load.job", "type=command\ncommand=sh -c 'echo try >> tries; exit 3'\nretries=1");
        write("publish.job", "type=noop\ndependencies=load");

        assertThat(run()).isEqualTo(1);
        assertThat(shown())
                .contains("load started (attempt 1)", "publish CANCELLED", "Flow publish FAILED: job load failed");
        Path kept = Path.of(shown().replaceFirst("(?s).*kept in ", "").strip());
        assertThat(kept.resolve("tries")).hasContent("try\ntry");
        Folders.delete(kept.getParent());
    }

    @ParameterizedTest
    @ValueSource(strings = {"sluice.timeout", "sluice.flow.timeout"})
    void whatRunsPastItsTimeoutIsKilled(String key) throws IOException {
        write("load.job", "type=command\ncommand=sleep 600\n" + key + "=1s");

        assertThat(run()).isEqualTo(1);
        assertThat(shown()).containsPattern("Flow load KILLED.*it ran past its timeout of 1 second");
        Folders.delete(
                Path.of(shown().replaceFirst("(?s).*kept in ", "").strip()).getParent());
    }

    @Test
    void theTutorialProjectRunsAsItIsTyped() throws IOException {
        write("Test.job", "Type=command\nCommand=echo testing\nCommand.1=echo again");
        write("Start.job", "Type=command\nCommand=echo starting\nCommand.1=true");
        write("Sleep.job", "Type=command\nDependencies=test, start\nCommand=sleep 0");
        write("Finish.job", "Type=command\nDependencies=sleep\nCommand=echo finished");

        assertThat(run()).isZero();
        assertThat(shown()).containsSubsequence("Test | again", "Sleep started", "Finish | finished");
    }

    @Test
    void jobsOfAPoolRunOneAtATimeInAnyQueue() throws IOException {
        write("main.flow", """
                nodes:
                  - {name: a, type: command, pool: db, slots: 2, queue: etl, config: {command: 'true'}}
                  - {name: b, type: command, pool: db, priority: 1, config: {command: 'true'}}
                """);
        assertThat(run()).isZero();
        assertThat(shown()).containsSubsequence("b SUCCEEDED", "a started");
        assertThat(err.toString()).contains("The size of pool db is taken to be 2. Set it with --pool db=N.");
        assertThat(run("--pool", "db=1")).isEqualTo(2);
        assertThat(err.toString()).contains("--pool: a job needs 2 of pool db, so 1 is too few.");
    }

    @Test
    void jobsOfAPoolRunTogetherIfItIsGivenRoom() throws IOException {
        write("meet.sh", "touch $1; until [ -e $2 ]; do sleep 0.05; done");
        write("main.flow", """
                nodes:
                  - {name: a, type: command, pool: db, config: {command: timeout 60 sh meet.sh a b}}
                  - {name: b, type: command, pool: db, config: {command: timeout 60 sh meet.sh b a}}
                """);
        assertThat(run("--pool", "DB=2")).isZero();
    }

    @Test
    void aRunCanBeGivenADate() throws IOException {
        write("load.job", "type=command\ncommand=sh -c 'echo ${run.date} $SLUICE_RUN_DATE'");
        assertThat(run("--date", "2019/6/2")).isZero();
        assertThat(shown()).contains("load | 2019-06-02 2019-06-02");
        assertThat(run("--date", "02/06/2019")).isEqualTo(2);
    }

    @Test
    void aWaitTakesNoSlotFromTheJobThatItWaitsFor() throws IOException {
        write("f.flow", """
                nodes:
                  - {name: landed, type: wait, timeout: 1m, config: {command: sh check.sh, every: 1s}}
                  - {name: write, type: command, timeout: 1m, config: {command: sh write.sh}}
                  - {name: soon, type: wait, config: {time: 1ms}}
                  - {name: load, type: command, dependsOn: [landed, soon], config: {command: 'echo ${rows}'}}
                """);
        write("write.sh", "until [ -e looked ]; do sleep 0.02; done; touch data");
        write("check.sh", """
                [ -e data ] || { touch looked; echo no data yet; exit 1; }
                echo '{"rows": 7}' > "$JOB_OUTPUT_PROP_FILE"
                """);

        assertThat(run("--slots", "1")).isZero();
        assertThat(shown())
                .containsSubsequence("landed is waiting for the command check to pass: no data yet", "load | 7");
    }

    @Test
    void aWaitThatNeedsAServerFailsUnlessItIsLetPass() throws IOException {
        write("ok.job", "type=wait\napproval=Ship it");

        assertThat(run("--pass", "ok")).isZero();
        assertThat(run("--pass", "other")).isEqualTo(2);
        assertThat(run()).isEqualTo(1);
        assertThat(shown())
                .contains("ok FAILED: Only a server can wait for approval: Ship it. Fix: to go on without it");
        Folders.delete(
                Path.of(shown().replaceFirst("(?s).*kept in ", "").strip()).getParent());
    }

    @Test
    void aBrokenProjectRunsNothing() throws IOException {
        write("load.job", "type=command\ncommand=true\ndependencies=absent");
        assertThat(run()).isEqualTo(1);
        assertThat(err.toString()).startsWith("load.job:3: ");
        assertThat(shown()).isEmpty();
    }

    @Test
    void oneOfSeveralFlowsHasToBeNamed() throws IOException {
        write("a.job", "type=noop");
        write("b.job", "type=noop");
        assertThat(run()).isEqualTo(2);
        assertThat(run("c")).isEqualTo(2);
        assertThat(err.toString()).contains("Name the flow to run. The project has: a, b", "There is no flow 'c'");
        assertThat(run("b")).isZero();
    }

    private void write(String file, String text) throws IOException {
        Files.writeString(project.resolve(file), text);
    }

    private String shown() {
        return out.toString().replaceAll(" in \\d+\\.\\ds", "");
    }

    private int run(String... more) {
        return Sluice.commandLine(new PrintWriter(out, true), new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of("run", project.toString()), Stream.of(more))
                        .toArray(String[]::new));
    }
}
