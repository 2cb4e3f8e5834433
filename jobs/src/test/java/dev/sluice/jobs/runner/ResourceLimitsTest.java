package dev.sluice.jobs.runner;

import static dev.sluice.flow.engine.AttemptResult.Outcome.FAILED;
import static dev.sluice.flow.engine.AttemptResult.Outcome.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ResourceLimitsTest extends RunnerScenario {

    private static final String TAKES_64_MB = "dd if=/dev/zero of=/dev/null bs=64M count=1";

    @Test
    void aProcessGetsNoMoreMemoryThanItsLimit() {
        assertThat(resultOf(run(job("command", "command", TAKES_64_MB, "job.limit.memory", "32M")))
                        .outcome())
                .isEqualTo(FAILED);
        assertThat(resultOf(run(job("command", "command", TAKES_64_MB, "job.limit.memory", " 1 gb ")))
                        .outcome())
                .isEqualTo(SUCCEEDED);
    }

    @Test
    void aProcessIsEndedWhenItsCpuTimeIsUsedUp() {
        Attempt attempt = run(job("command", "command", "sh -c 'while :; do :; done'", "job.limit.cpu.seconds", "1"));

        assertThat(resultOf(attempt).reason()).contains("used up its CPU time", "job.limit.cpu.seconds");
    }

    @Test
    void aLimitThatMakesNoSenseFailsTheJob() {
        assertThat(resultOf(run(job("command", "command", "true", "job.limit.memory", "512")))
                        .reason())
                .contains("not a size", "512M");
        assertThat(resultOf(run(job("command", "command", "true", "job.limit.cpu.seconds", "1; id")))
                        .reason())
                .contains("not a number of seconds");
    }
}
