package dev.sluice.jobs.runner;

import static dev.sluice.flow.engine.AttemptResult.Outcome.FAILED;
import static dev.sluice.flow.engine.AttemptResult.Outcome.KILLED;
import static dev.sluice.flow.engine.AttemptResult.Outcome.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.embedded.Loopback;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.account.Guest;
import dev.sluice.jobs.account.OsUsers;
import dev.sluice.jobs.account.SharedFolder;
import dev.sluice.jobs.account.UserPolicy;
import dev.sluice.jobs.type.JobException;
import dev.sluice.jobs.type.JobFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where this user may not become {@code daemon} and {@code nobody}, the tests see each such job refused instead. */
class OtherUsersTest extends RunnerScenario {

    private static final List<String> PROXY_USERS =
            List.of("daemon", "nobody", "admin", "root", "0", "no-such-user", "a;b");
    private static final RunAs TRUSTED = new RunAs(false, PROXY_USERS, true);
    private static final RunAs CONFINED = new RunAs(true, PROXY_USERS, false);
    private static final boolean MAY_SWITCH = maySwitch();

    @TempDir
    Path commons;

    private UserPolicy policy = new UserPolicy(null, false, true);
    private Path key;

    private static boolean maySwitch() {
        try {
            new OsUsers(new UserPolicy("daemon", false, true), Path.of("/"), "probe");
            return true;
        } catch (JobException e) {
            assertThat(System.getProperty("user.name")).as(e.getMessage()).isNotEqualTo("root");
            return false;
        }
    }

    @Override
    OsUsers users() throws IOException {
        Files.setPosixFilePermissions(commons, PosixFilePermissions.fromString("rwx--x--x"));
        return new OsUsers(policy, commons.toRealPath(), "test");
    }

    @BeforeEach
    void makeKey() throws IOException {
        key = Files.writeString(temp.resolve("key.jar"), "{\"stolen\": \"the server's key\"}");
    }

    @AfterEach
    void leavesNothingBehind() throws IOException {
        for (Attempt attempt : runner.recover()) {
            runner.forget(attempt.task());
        }
        SharedFolder.deleteBehind(work);
        try (var left = Files.walk(commons)) {
            assertThat(left.filter(path -> !path.endsWith("sluice-test"))).containsExactly(commons);
        }
    }

    private static JobSpec as(String user, String script, String... more) {
        var keys =
                new ArrayList<>(List.of("user.to.proxy", user, "command", "bash -c 'eval \"$DO\"'", "env.DO", script));
        keys.addAll(List.of(more));
        return job("command", keys.toArray(String[]::new)).as(TRUSTED);
    }

    private boolean isRefused(Attempt attempt) {
        if (!MAY_SWITCH) {
            assertThat(resultOf(attempt).reason()).contains("may not switch to the OS user");
            assertThat(attempt.startedAt()).isEmpty();
        }
        return !MAY_SWITCH;
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void thePipeThatWasOpenedToAUserServesNoLaterJob() throws IOException {
        Attempt first = run(as("daemon", "exec readlink /proc/self/fd/1"));
        if (isRefused(first)) {
            return;
        }
        Attempt second = run(as("daemon", "exec readlink /proc/self/fd/1"));

        assertThat(wrapperOf(second)).isNotEqualTo(wrapperOf(first));
        assertThat(logOf(second)).startsWith("pipe:").isNotEqualTo(logOf(first));
    }

    @Test
    void aJobHasItsUserItsLogItsFilesAndItsOutputs() throws IOException {
        Files.writeString(Files.createDirectory(work.resolve("sub")).resolve("input"), "from the project\n");
        Attempt attempt = run(as("daemon", """
                set -e; id -un; echo "$USER $HOME" >/dev/stderr; cat sub/input; echo more >>sub/input; touch sub/new
                grep -c ^user.to.proxy=daemon "$JOB_PROP_FILE"
                echo '{"rows": "3"}' >draft; mv draft "$JOB_OUTPUT_PROP_FILE"
                """));
        if (isRefused(attempt)) {
            return;
        }
        assertThat(logOf(attempt)).matches("daemon\ndaemon /\\S+\nfrom the project\n1\n");
        assertThat(resultOf(attempt).outputs()).isEqualTo(Map.of("rows", "3"));
    }

    @Test
    void aScriptAndAChildJvmWorkThoughTheirUserCannotReadSluicesFiles() throws IOException {
        Attempt shell = run(job("shell", "user.to.proxy", "daemon", "script", "id -un; echo ${run.id}")
                .as(TRUSTED));
        if (isRefused(shell)) {
            return;
        }
        assertThat(logOf(shell)).isEqualTo("daemon\n7\n");
        String url = "http://127.0.0.1:" + Loopback.freePort();
        assertThat(resultOf(run(job("http", "user.to.proxy", "daemon", "url", url)
                                .as(TRUSTED)))
                        .reason())
                .isEqualTo("GET " + url + " failed: nothing answers there.");
    }

    @Test
    void jobsOfSeveralUsersShareTheDirectoryAndNobodyElseGetsIn() throws IOException {
        Attempt first = run(as("", "mkdir sub; echo one >a; pwd -P"));
        Attempt second = run(as("daemon", "cat a && echo two >b"));
        if (isRefused(second)) {
            return;
        }
        Attempt third = run(as("nobody", "cat a b && touch c sub/c && pwd -P"));
        assertThat(logOf(third)).isEqualTo("one\ntwo\n" + logOf(first));

        Path otherRun = Files.createDirectory(temp.resolve("another run"));
        Path secondRun = Files.createDirectory(temp.resolve("a third run"));
        Attempt owner = runner.start(1, as("daemon", "echo private >d; pwd -P"), otherRun);
        resultOf(owner);
        Attempt stranger = runner.start(
                2, as("nobody", "cat \"$AT/d\"", "env.AT", logOf(owner).strip()), secondRun);
        resultOf(stranger);
        SharedFolder.deleteBehind(otherRun);
        SharedFolder.deleteBehind(secondRun);
        assertThat(logOf(stranger)).contains("Permission denied");
    }

    @Test
    void aJobReachesNoFileOfTheExecutorNotEvenThroughTheExecutor() throws IOException {
        Attempt reader = run(as(
                "daemon",
                "cat \"$KEY\"; ln -sf \"$KEY\" \"$JOB_OUTPUT_PROP_FILE\"; ln -s \"$KEY/..\" up",
                "env.KEY",
                key.toString()));
        if (isRefused(reader)) {
            return;
        }
        assertThat(logOf(reader)).contains("Permission denied");
        assertThat(resultOf(reader).outputs()).isEmpty();

        Attempt lister =
                run(job("javaprocess", "user.to.proxy", "daemon", "java.class", "X", "working.dir", temp.toString())
                        .as(TRUSTED));
        assertThat(resultOf(lister).reason()).contains("holds no jar");

        run(as("daemon", "ln -s \"$AT\" inside; ln -s \"$AT\" \"$JOB_PROP_FILE.x\"", "env.AT", temp.toString()));
        leavesNothingBehind();
        assertThat(key).exists();
    }

    @Test
    void aTypeFindsOnlyProgramsThatTheJobsUserMayRun() throws IOException {
        Path hidden = Files.copy(Path.of("/bin/true"), temp.resolve("tool"));
        JobSpec job = as("daemon", "true");
        Guest guest;
        try {
            guest = users().receive(job, JobProperties.of(job.layers()), work, temp.resolve("link"), busy -> false)
                    .orElseThrow();
        } catch (JobException refusal) {
            assertThat(MAY_SWITCH).as(refusal.getMessage()).isFalse();
            return;
        }
        SharedFolder.deleteBehind(temp.resolve("link"));

        assertThat(JobFiles.OWN.firstProgram(Stream.of(hidden))).contains(hidden);
        assertThat(guest.account().firstProgram(Stream.of(hidden, Path.of("/bin/sh"))))
                .contains(Path.of("/bin/sh"));
    }

    @Test
    void aJobsVariablesReachNoProcessOfTheExecutor() throws IOException {
        Attempt attempt = run(as("daemon", "true", "env.LD_PRELOAD", "absent.so"));
        if (!isRefused(attempt)) {
            // Every program that starts with the variable complains once, and only the job's own does.
            assertThat(logOf(attempt)).containsOnlyOnce("absent.so");
        }
    }

    @Test
    void aJobIsAdoptedAndThenKilledWithAllItsProcesses() throws IOException {
        Attempt attempt = start(as("daemon", """
                (setsid bash -c 'trap "" TERM; echo $$ >>pids; exec sleep 600' &)
                until [ -s pids ]; do sleep 0.02; done
                echo $$ >>pids; trap 'echo asked; exit 3' TERM; echo ready; while :; do sleep 600 & wait; done
                """));
        if (isRefused(attempt)) {
            return;
        }
        awaitLog(attempt, "ready");
        assertThat(living("pids")).hasSize(2);

        Attempt adopted = restart().get(0);
        runner.kill(adopted.task());

        assertThat(resultOf(adopted).outcome()).isEqualTo(KILLED);
        assertThat(logOf(adopted)).contains("ready\nasked\n");
        assertThat(living("pids")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            root         | never switches to root
            0            | never switches to root
            admin        | is never switched to
            bin          | not a proxy user of this project
            no-such-user | has no OS user
            a;b          | cannot be the name of an OS user
            """)
    void someUsersAreRefused(String user, String reason) {
        Attempt attempt = run(as(user, "touch ran"));

        assertThat(resultOf(attempt).reason()).contains(reason);
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @Test
    void theKeyCanBeLeftWithoutEffect() throws IOException {
        policy = new UserPolicy(null, true, false);
        restart();

        assertThat(logOf(run(as("hadoop", "id -un")))).isEqualTo(System.getProperty("user.name") + "\n");
    }

    @Test
    void confinedWorkRunsAsTheJobUserOrNotAtAll() throws IOException {
        JobSpec job = job("command", "command", "id -un");
        assertThat(resultOf(run(job.as(CONFINED))).reason()).contains("--job-user", "--trust-all-users");
        assertThat(resultOf(run(job)).outcome()).as("with no rights given").isEqualTo(FAILED);

        policy = new UserPolicy("nobody", false, true);
        if (!MAY_SWITCH) {
            assertThatThrownBy(this::users).hasMessageContaining("may not switch to the OS user");
            return;
        }
        restart();
        assertThat(logOf(run(job.as(new RunAs(false, List.of(), false)))))
                .isEqualTo(System.getProperty("user.name") + "\n");
        assertThat(logOf(run(job.as(CONFINED)))).isEqualTo("nobody\n");
    }

    @Test
    void confinedWorkIsKeptFromADirectoryInWhichTheExecutorsUserWorks() throws IOException {
        Attempt trusted = start(as("", HOLD));
        Attempt confined = run(as("daemon", "true").as(CONFINED));
        release();
        assertThat(trusted.result()).succeedsWithin(1, TimeUnit.MINUTES);
        if (!isRefused(confined)) {
            assertThat(resultOf(confined).reason()).contains("while other jobs run there");
            assertThat(resultOf(run(as("daemon", "test -e go").as(CONFINED))).outcome())
                    .isEqualTo(SUCCEEDED);
        }
    }

    @Test
    void aTaskWithNoRunLeavesTheFolderThatItWasGiven() throws IOException {
        JobSpec job = as("daemon", "touch here && id -un");
        Attempt attempt = run(new JobSpec("test", "command", "", "", job.layers(), CONFINED));
        if (!isRefused(attempt)) {
            assertThat(logOf(attempt)).isEqualTo("daemon\n");
            assertThat(work).isEmptyDirectory();
        }
    }
}
