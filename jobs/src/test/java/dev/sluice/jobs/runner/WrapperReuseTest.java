package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class WrapperReuseTest extends RunnerScenario {

    @Test
    void aLaterJobGetsTheSameWrapperAndNothingOfTheEarlierJob() {
        soon().untilAsserted(() -> {
            Attempt first = run(job("command", "command", "sh -c 'echo $MINE; exit 3'", "env.MINE", "first"));
            List<Attempt> later = List.of(run(script("echo \"[$MINE]\"")), run(script("echo \"[$MINE]\"")));

            assertThat(List.of(wrapperOf(later.get(0)), wrapperOf(later.get(1))))
                    .contains(wrapperOf(first));
            assertThat(later).allSatisfy(attempt -> {
                assertThat(logOf(attempt)).isEqualTo("[]\n");
                assertThat(resultOf(attempt).exitCode()).isZero();
            });
        });
    }

    @Test
    void aLimitEndsWithItsJob() {
        soon().untilAsserted(() -> {
            Attempt limited = run(job("command", "command", "sh -c 'ulimit -t'", "job.limit.cpu.seconds", "77"));
            List<Attempt> later = List.of(run(script("ulimit -t")), run(script("ulimit -t")));

            assertThat(logOf(limited)).isEqualTo("77\n");
            assertThat(List.of(wrapperOf(later.get(0)), wrapperOf(later.get(1))))
                    .contains(wrapperOf(limited));
            assertThat(later).allSatisfy(attempt -> assertThat(logOf(attempt)).isNotEqualTo("77\n"));
        });
    }

    @Test
    void aWrapperWhoseJobLeftAProcessInItsGroupTakesNoOtherJob() throws IOException {
        ProcessId wrapper = wrapperOf(run(script("(env -i sleep 90 >/dev/null 2>&1 & echo $! >pids)")));

        soon().until(() -> ProcessTable.find(wrapper).isEmpty());

        assertThat(living("pids")).hasSize(1);
        resultOf(start(script("kill $(cat pids)")));
    }

    @Test
    void whatAnEarlierJobLeftRunningOutlivesTheKillOfALaterOne() throws IOException {
        Attempt earlier = run(script("(" + HOLD + ") >/dev/null 2>&1 & echo $! >pids"));
        Attempt later = start(script("echo ready; sleep 90"));
        awaitLog(later, "ready");
        assertThat(wrapperOf(later)).isNotEqualTo(wrapperOf(earlier));

        runner.kill(later.task());

        assertThat(resultOf(later).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(living("pids")).hasSize(1);
        release();
    }

    @Test
    void whatAnEarlierJobLeftRunningCannotWriteIntoALaterLog() throws IOException {
        run(script("(" + HOLD + "; echo stray; touch written) &"));

        Attempt later = run(script("touch go; until [ -e written ]; do sleep 0.01; done; echo own"));

        assertThat(logOf(later)).isEqualTo("own\n");
    }

    @Test
    void aKillReachesWhatAnEarlierCommandOfTheJobLeftInItsGroup() throws IOException {
        String leaving = "sh -c 'env -i sleep 90 >/dev/null 2>&1 & echo $! >pids'";
        Attempt attempt = start(job("command", "command", leaving, "command.1", "sh -c 'echo ready; sleep 90'"));
        awaitLog(attempt, "ready\n");

        runner.kill(attempt.task());

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(living("pids")).isEmpty();
    }

    @Test
    void aJobMayStartASessionOfItsOwn() throws IOException {
        Attempt attempt = run(job("command", "command", "setsid sh -c 'exit 5'"));

        assertThat(resultOf(attempt).exitCode()).isEqualTo(5);
    }

    @Test
    void aJobThatIsStoppedHasNotEnded() throws IOException {
        Attempt attempt = run(script("""
                (until grep -q '^State:.T' /proc/$$/status; do sleep 0.01; done; kill -CONT $$) &
                kill -STOP $$; exit 7"""));

        assertThat(resultOf(attempt).exitCode()).isEqualTo(7);
    }

    @Test
    void theDeathOfARestingWrapperOrOfItsChildHarmsNoLaterJob() throws IOException {
        for (boolean child : List.of(false, true)) {
            ProcessId wrapper = wrapperOf(run(script("true")));
            soon().until(() -> {
                ProcessTable.all().stream()
                        .filter(it ->
                                child ? it.parent() == wrapper.pid() : it.id().equals(wrapper))
                        .forEach(it -> ProcessTable.signal(it.id(), true));
                return ProcessTable.find(wrapper).isEmpty();
            });

            assertThat(resultOf(run(script("echo ran >>ledger"))).outcome()).isEqualTo(Outcome.SUCCEEDED);
        }
        assertThat(Files.readAllLines(work.resolve("ledger"))).hasSize(2);
    }

    @Test
    void aJobWhoseOutputCanNoLongerBeCopiedEnds() throws IOException {
        Attempt attempt = start(script("echo ready; " + HOLD + "; exec yes"));
        awaitLog(attempt, "ready");
        ProcessHandle wrapper = ProcessHandle.of(wrapperOf(attempt).pid()).orElseThrow();
        soon().until(() -> wrapper.children()
                .filter(child -> child.info().command().orElse("").endsWith("/cat"))
                .anyMatch(ProcessHandle::destroyForcibly));

        release();

        assertThat(resultOf(attempt).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(logOf(run(script("echo next")))).isEqualTo("next\n");
    }

    @Test
    void noWrapperOutlastsItsRunnerByMoreThanItsJob() throws IOException {
        Attempt running = start(script("echo ready; " + HOLD));
        awaitLog(running, "ready");
        List<ProcessId> wrappers = List.of(wrapperOf(running), wrapperOf(run(script("true"))));

        runner.close();
        release();

        soon().until(() ->
                wrappers.stream().allMatch(it -> ProcessTable.find(it).isEmpty()));
    }
}
