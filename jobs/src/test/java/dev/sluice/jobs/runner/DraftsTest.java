package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.type.JobTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DraftsTest extends RunnerScenario {
    private static final long TASK = 5;
    private static final JobSpec JOB = job("shell", "script", "echo drafted", "owner", "another project");

    @Test
    void theSameJobTakesItsDraftOver() throws IOException {
        Drafts drafts = draftsFreshFor(Duration.ofDays(1));

        assertThat(drafts.take(TASK + 1, JOB, work, secrets())).isEmpty();
        assertThat(drafts.take(TASK, JOB, work, secrets())).contains(Setup.read(files().job()));
        assertThat(files().asDraft().job()).doesNotExist();
    }

    @Test
    void anyDifferenceDropsTheDraft() throws IOException {
        assertDropped(Duration.ZERO, JOB, work, secrets());
        assertDropped(Duration.ofDays(1), job("shell", "script", "echo other"), work, secrets());
        assertDropped(Duration.ofDays(1), JOB, temp, secrets());
        assertDropped(Duration.ofDays(1), JOB, work, JobSecrets.onDemand(Set.of("an earlier job's secret")));
    }

    @Test
    void aJobThatNeedsASecretOrCannotStartLeavesNoDraft() {
        runner.draft(TASK, job("shell", "script", "echo ${secret.TOKEN}"), work);
        assertThat(filesOfTask()).isEmpty();

        runner.draft(TASK, job("command", "command", "missing"), work);
        assertThat(filesOfTask()).isEmpty();
    }

    @Test
    void aTaskThatEndsUnstartedShowsNothingOfItsDraft() {
        runner.draft(TASK, JOB, work);

        assertThat(runner.kill(TASK).properties()).isEmpty();
        assertThat(filesOfTask()).containsExactlyInAnyOrder("5.job", "5.note");
    }

    @Test
    void aDraftGoesWithTheNextOneAndWithARestart() throws IOException {
        runner.draft(TASK, JOB, work);
        runner.draft(TASK + 1, JOB, work);
        assertThat(filesOfTask()).isEmpty();

        runner.draft(TASK, JOB, work);
        assertThat(filesOfTask()).contains("5.draft", "5.scratch");
        assertThat(restart()).isEmpty();
        assertThat(filesOfTask()).isEmpty();
    }

    @Test
    void aTaskThatHasStartedIsNotDrafted() throws IOException {
        Attempt attempt = start(
                script("cat \"$JOB_PROP_FILE\" >before; echo ready; " + HOLD + "; cmp before \"$JOB_PROP_FILE\""));
        awaitLog(attempt, "ready");

        runner.draft(attempt.task(), JOB, work);
        runner.draft(TASK, JOB, work);
        release();

        assertThat(resultOf(attempt).exitCode()).isZero();
    }

    private void assertDropped(Duration freshFor, JobSpec job, Path directory, JobSecrets secrets) throws IOException {
        assertThat(draftsFreshFor(freshFor).take(TASK, job, directory, secrets)).isEmpty();
        assertThat(filesOfTask()).isEmpty();
    }

    private Drafts draftsFreshFor(Duration time) throws IOException {
        var settings = new RunnerSettings(folder, config, grace, LOG_CAP, 1 << 20, 1 << 20);
        var drafts = new Drafts(new Preparer(settings, JobTypes.builtIn(), new SpareFiles(folder)), time);
        drafts.make(files(), JOB, work);
        assertThat(files().asDraft().job()).exists();
        return drafts;
    }

    private AttemptFiles files() {
        return new AttemptFiles(folder, TASK);
    }

    private List<String> filesOfTask() {
        return Stream.of(folder.toFile().list())
                .filter(name -> name.startsWith(TASK + "."))
                .toList();
    }
}
