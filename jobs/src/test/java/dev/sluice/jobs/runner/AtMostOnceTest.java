package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AtMostOnceTest extends RunnerScenario {
    private static final String COUNTED = "echo ran >>ledger; ";

    @Test
    void aRunningAttemptIsAdoptedWithItsLogAndProperties() throws IOException {
        JobSpec job = script(COUNTED + "echo before; " + HOLD + "; echo after; exit 9");
        Attempt attempt = start(job);
        awaitLog(attempt, "before");

        Attempt adopted = restart().get(0);
        assertThat(runner.start(attempt.task(), job, work)).isSameAs(adopted);
        release();

        assertThat(resultOf(adopted).exitCode()).isEqualTo(9);
        assertThat(logOf(adopted)).startsWith("before\nafter\n");
        assertThat(adopted.properties()).isEqualTo(attempt.properties());
        assertThat(work.resolve("ledger")).hasContent("ran");
    }

    @Test
    void anAttemptThatEndsWhileNoRunnerIsThereKeepsItsTimesAndOutputs() throws IOException {
        Attempt attempt = start(script("echo ready; " + HOLD + "; echo '{\"rows\": 3}' >\"$JOB_OUTPUT_PROP_FILE\""));
        awaitLog(attempt, "ready");
        ProcessId wrapper = wrapperOf(attempt);
        runner.close();
        release();
        soon().until(() -> ProcessTable.find(wrapper).isEmpty());
        Instant afterTheEnd = Instant.now();

        AttemptResult result = resultOf(restart().get(0));

        assertThat(result.outputs()).isEqualTo(Map.of("rows", "3"));
        assertThat(result.startedAt()).isEqualTo(attempt.startedAt().orElseThrow());
        assertThat(result.endedAt()).isBetween(result.startedAt(), afterTheEnd);
        assertThat(resultOf(restart().get(0))).isEqualTo(result);
    }

    @Test
    void aFailureToStartIsRepeatedAfterARestart() throws IOException {
        Attempt attempt = run(job("command", "command", "missing"));

        Attempt adopted = restart().get(0);

        assertThat(resultOf(adopted)).isEqualTo(resultOf(attempt));
        assertThat(logOf(adopted)).isEqualTo(logOf(attempt));
    }

    @Test
    void tasksRepeatedWhileTheLastRunnersWrappersAreStillStartingThemRunOnce() throws IOException {
        List<Long> tasks = LongStream.rangeClosed(1, 150).boxed().toList();
        for (int round = 0; round < 2; round++) {
            restart();
            tasks.forEach(
                    task -> runner.start(task, job("command", "command", "sh -c 'echo " + task + " >>ledger'"), work));
        }

        assertThat(tasks).allMatch(task -> resultOf(runner.fail(task, "unused")).outcome() == Outcome.SUCCEEDED);
        assertThat(Files.readAllLines(work.resolve("ledger")).stream().map(Long::valueOf))
                .containsExactlyInAnyOrderElementsOf(tasks);
    }

    @Test
    void aKillOrARefusalThatComesFirstBlocksTheTask() throws IOException {
        runner.kill(1);
        assertThat(runner.refuse(2)).isTrue();

        assertThat(restart()).extracting(Attempt::task).containsExactly(1L);

        assertThat(runner.isRefused(2)).isTrue();
        for (long task = 1; task <= 2; task++) {
            AttemptResult result = resultOf(runner.start(task, script(COUNTED), work));
            assertThat(result.outcome()).isEqualTo(Outcome.KILLED);
            assertThat(result.startedAt()).isNull();
        }
        assertThat(work.resolve("ledger")).doesNotExist();
    }

    @Test
    void aForgottenTaskLeavesOnlyItsNoteAndCanNeitherStartNorBeRefused() throws IOException {
        Attempt attempt = run(script(COUNTED));
        runner.forget(attempt.task());

        assertThat(restart()).isEmpty();

        assertThat(folder.toFile().listFiles(file -> !file.getName().startsWith("spare-") || file.length() > 0))
                .as("all but the emptied spares")
                .extracting(File::getName)
                .containsOnly("id", "wrapper.bash", "launcher.sh", attempt.task() + ".note");
        assertThat(runner.isClosed(attempt.task())).isTrue();
        assertThat(runner.refuse(attempt.task())).isFalse();
        resultOf(runner.start(attempt.task(), script(COUNTED), work));
        assertThat(work.resolve("ledger")).hasContent("ran");
    }

    @Test
    void anAttemptWhoseWrapperIsKilledIsLostAndLeavesNoProcess() throws IOException {
        Attempt attempt = start(script("echo $$ >pids; echo ready; " + HOLD));
        awaitLog(attempt, "ready");

        ProcessTable.signal(wrapperOf(attempt), true);

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.LOST);
        assertThat(living("pids")).isEmpty();
    }

    @Test
    void aJobThatSignalsItsOwnGroupStillLeavesItsExitCode() throws IOException {
        Attempt attempt = run(script("trap '' TERM; kill 0; echo on; exit 4"));

        assertThat(resultOf(attempt).exitCode()).isEqualTo(4);
        assertThat(logOf(attempt)).startsWith("on\n");
    }
}
