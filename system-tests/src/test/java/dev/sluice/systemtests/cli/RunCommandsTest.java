package dev.sluice.systemtests.cli;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.WithLedger;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandsTest extends WithLedger {
    private static final String FLOW = """
            nodes:
              - {name: load, type: command, config: {command: sh load.sh, retries: %s}}
              - name: sub
                type: flow
                dependsOn: [load]
                nodes: [{name: publish, type: command, config: {command: echo published}}]
            """;

    private Shell shell;

    @BeforeEach
    void logIn(@TempDir Path home) {
        shell = Shell.ofAdmin(home);
    }

    @Test
    void aFailureGivesExitCodeOneAndWhyShowsItsCause() {
        String project = project("seq 30; echo 'no such table'; exit 3", 0);
        Shell.Result started = shell.start("start", project, "--wait", "--json", "--date", "2026-01-31")
                .exits(1);
        long run = shell.json("runs", "list", project, "--status", "failed")
                .at("/0/id")
                .asLong();

        assertThat(started.out())
                .startsWith("{\"id\":" + run + ",")
                .contains("\"FAILED\"")
                .hasLineCount(1);
        assertThat(shell.run("runs", "show", run))
                .contains("2026-01-31")
                .containsPattern("sub:publish +command +CANCELLED");
        assertThat(shell.run("why", run, "sub:publish"))
                .contains("load FAILED", "| no such table", "| 30")
                .doesNotContain("| 20");
        assertThat(shell.run("logs", run, "load", "--tail", 3)).startsWith("30\nno such table\n");
        assertThat(shell.fail(1, "logs", run, "publish")).contains("Did you mean 'sub:publish'?");
        assertThat(shell.json("runs", "list", project, "--status", "succeeded")).isEmpty();
        shell.start("wait", run).exits(1);

        assertThat(shell.run("mark", run, "load", "--as", "succeeded")).contains("Marked:", "load");
        shell.run("wait", run);
        assertThat(shell.run("logs", run)).contains("load | no such table", "sub:publish | published");
        assertThat(shell.run("logs", run, "--journal")).contains("admin");
    }

    @Test
    void aLogIsFollowedThroughRetriesAndEachAttemptKeepsItsOwn() {
        Run run = start(project(
                ledger.waitAt("go") + "test -e tried && echo second && exit\ntouch tried; echo first; exit 1", 1));
        run.awaitJob("load", Status.RUNNING);
        Shell.Result following = shell.start("logs", run.id(), "load", "--follow", "--attempt", 0);
        Shell.Result all = shell.start("wait", run.id(), "--follow");

        ledger.open("go");

        assertThat(following.exits(0).out()).startsWith("first\n").doesNotContain("second");
        assertThat(all.exits(0).out())
                .containsSubsequence("load | first", "load | second", "(attempt 1) SUCCEEDED", "published");
        assertThat(shell.run("logs", run.id(), "load")).isEqualTo("second\n");
        assertThat(shell.json("logs", run.id(), "load").path("text").asString()).isEqualTo("second");
        assertThat(shell.run("runs", "attempts", run.id(), "load")).containsPattern("(?s)0 +FAILED.*1 +SUCCEEDED");
    }

    @Test
    void followingOneJobGoesOnToItsNextAttempt() {
        Run run = start(project(
                "test -e tried && echo second && exit\ntouch tried; echo first\n" + ledger.waitAt("go") + "exit 1", 1));
        Shell.Result following = shell.start("logs", run.id(), "load", "--follow");
        await("the first attempt's line").until(() -> following.out().contains("first"));

        ledger.open("go");

        assertThat(following.exits(0).out()).containsOnlyOnce("first").endsWith("second\n");
    }

    @Test
    void aWaitOutlastsTheServersAbsenceAndRepeatsNeitherTheRunNorALine() throws IOException {
        String project = project("echo before\n" + ledger.waitAt("go") + "echo after", 0);
        try (var relay = new Relay()) {
            relay.losesNextSubmitReply.set(true);
            Shell.Result following = shell.with("SLUICE_URL", relay.url()).start("start", project, "--follow");
            await("the first line").until(() -> following.out().contains("load | before"));

            int told = following.err().length();
            relay.cut();
            await("a notice").until(() -> following.err().substring(told).contains("does not answer"));
            ledger.open("go");
            relay.open();

            assertThat(following.exits(0).out())
                    .containsOnlyOnce("load | before")
                    .containsOnlyOnce("load | after");
            assertThat(relay.requests).filteredOn("POST /api/v1/runs"::equals).hasSize(2);
            assertThat(shell.json("runs", "list", project)).hasSize(1);
        }
    }

    @Test
    void aRunIsPausedResumedKilledAndCarriedOn() {
        Run run = start(project(ledger.waitAt("go"), 0)).awaitJob("load", Status.RUNNING);

        assertThat(shell.run("pause", run.id())).contains("is PAUSED");
        assertThat(shell.run("resume", run.id())).contains("is RUNNING");
        assertThat(shell.run("why", run.id(), "sub:publish")).contains("load is RUNNING");
        shell.run("kill", run.id());
        assertThat(shell.start("wait", run.id()).exits(1).out()).contains("KILLED");
        assertThat(shell.fail(1, "retry", run.id())).contains("sluice resume");

        ledger.open("go");
        assertThat(shell.run("resume", run.id(), "--wait")).contains("SUCCEEDED");
    }

    @Test
    void followingAResumedRunShowsOnlyWhatIsNew() {
        Run run = start(project("[ -e tried ] || { touch tried; echo early; exit 1; }; echo late", 0));
        shell.start("wait", run.id()).exits(1);

        assertThat(shell.run("resume", run.id(), "--follow"))
                .contains("load | late", "sub:publish SUCCEEDED")
                .doesNotContain("early");
        assertThat(shell.run("wait", run.id(), "--follow"))
                .containsSubsequence("load | early", "load (attempt 1):", "load | late");
    }

    @Test
    void clearRunsOnlyTheChosenJobsAgainAndRerunAllOfThem() {
        Run run = start(project(ledger.write("loaded"), 0)).succeeds();

        assertThat(shell.fail(2, "clear", run.id())).contains("--all");
        assertThat(shell.run("clear", run.id(), "load", "--downstream", "--dry-run"))
                .contains("Would clear", "sub:publish");
        shell.run("clear", run.id(), "sub:publish");
        shell.run("wait", run.id());
        assertThat(run.attempts("sub:publish")).hasSize(2);
        assertThat(ledger.entries()).hasSize(1);

        assertThat(shell.json("rerun", run.id(), "--wait").path("id").asLong()).isGreaterThan(run.id());
        assertThat(ledger.entries()).hasSize(2);
    }

    @Test
    void anApprovalIsListedAndDecided() {
        String project = API.create(Project.named("asking")
                        .file("ask.flow", "nodes: [{name: sign-off, type: wait, config: {approval: 'Publish?'}}]"))
                .name();
        Run approved = start(project);
        Run rejected = new Run(
                API,
                shell.json("start", project, "--overlap", "allow").path("id").asLong());
        await("both approvals").until(() -> shell.json("approvals", project).size() == 2);
        assertThat(shell.run("approvals", project)).contains("Publish?");

        shell.run("approve", approved.id(), "--comment", "Checked");
        shell.run("reject", rejected.id(), "sign-off");

        assertThat(approved.succeeds().journal()).contains("Checked");
        rejected.endsAs(Status.FAILED);
        assertThat(shell.fail(1, "approve", approved.id())).contains("Nothing in run");
    }

    private static String project(String script, int retries) {
        return API.create(Project.named("cli")
                        .file("daily.flow", FLOW.formatted(retries))
                        .file("load.sh", script))
                .name();
    }

    private Run start(String project) {
        return new Run(API, shell.json("start", project).path("id").asLong());
    }
}
