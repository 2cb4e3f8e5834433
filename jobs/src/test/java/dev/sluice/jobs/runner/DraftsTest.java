package dev.sluice.jobs.runner;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.jobs.account.OsUsers;
import dev.sluice.jobs.account.UserPolicy;
import dev.sluice.jobs.secret.JobSecrets;
import dev.sluice.jobs.type.JobTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DraftsTest extends RunnerScenario {
    private static final long TASK = 5;
    private static final JobSpec JOB = job("shell", "script", "echo drafted", "owner", "another project");

    private UserPolicy policy = new UserPolicy(null, true, false);

    @Override
    OsUsers users() {
        return new OsUsers(policy, temp, "test");
    }

    @Test
    void theSameJobTakesItsDraftOver() throws IOException {
        Drafts drafts = draftsFreshFor(Duration.ofDays(1));

        assertThat(drafts.take(TASK + 1, JOB, work, secrets())).isEmpty();
        assertThat(drafts.take(TASK, JOB, work, secrets())).contains(Setup.read(files().job()));
        assertThat(files().asDraft().job()).doesNotExist();
    }

    @Test
    void aJobRunsFromItsDraft() {
        var tasks = new AtomicLong(TASK);
        // A draft goes stale if the machine stalls, so this may need another try.
        soon().until(() -> {
            long task = tasks.incrementAndGet();
            JobSpec job = job("shell", "script", "tail -n 1 \"$JOB_PROP_FILE\"");
            runner.draft(task, job, work);
            Files.writeString(new AttemptFiles(folder, task).properties(), "drafted", APPEND);
            Attempt attempt = runner.start(task, job, work);
            resultOf(attempt);
            return logOf(attempt).equals("drafted");
        });
    }

    @Test
    void aJobThatMayNotRunAsTheExecutorsOwnUserIsNotDrafted() throws IOException {
        JobSpec confined = JOB.as(new RunAs(true, List.of(), false));
        JobSpec proxied = job("shell", "script", "id", RunAs.PROXY_USER, "nobody");
        var admins = new RunAs(false, List.of("nobody"), false);

        assertThat(isDrafted(new UserPolicy(null, false, true), JOB.as(admins))).isTrue();
        assertThat(isDrafted(new UserPolicy(null, true, true), confined)).isTrue();
        assertThat(isDrafted(new UserPolicy(null, false, true), confined)).isFalse();
        assertThat(isDrafted(new UserPolicy(null, false, true), proxied.as(admins)))
                .isFalse();
        assertThat(isDrafted(new UserPolicy(null, false, true), JOB.as(new RunAs(false, List.of("nobody"), true))))
                .isFalse();
    }

    private boolean isDrafted(UserPolicy chosen, JobSpec job) throws IOException {
        policy = chosen;
        restart();
        runner.draft(TASK, job, work);
        return !filesOfTask().isEmpty();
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
