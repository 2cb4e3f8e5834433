package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.SharedServer.SERVER;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.embedded.Loopback;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import dev.sluice.systemtests.fixture.WithLedger;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.web.client.ResourceAccessException;

/** Starting and stopping {@code sluice server}. */
class ServerLifeTest extends WithLedger {
    @TempDir
    Path temp;

    @Test
    void aDataFolderInUseIsRefused() {
        long holder = SERVER.program().pid();

        assertRefused(Server.start(SERVER.data()), "is in use by another Sluice, process " + holder);
    }

    @Test
    void aTakenPortIsRefused() {
        int port = URI.create(SERVER.url()).getPort();

        assertRefused(Server.start(temp, "--port", "" + port), "Cannot listen on port " + port);
    }

    @Test
    void aSettingThatSluiceMakesItselfIsRefused() {
        assertRefused(Server.start(temp, "--set", "server.port=1234"), "Sluice chooses 'server.port' itself");
    }

    @Test
    void onlyTheOwnerCanReadTheDataAndTheSecrets() throws IOException {
        assertThat(modeOf(SERVER.data())).isEqualTo("rwx------");
        assertThat(modeOf(SERVER.data().resolve("secrets.properties"))).isEqualTo("rw-------");
    }

    @Test
    void theScriptWorksThroughALinkInAnotherFolder() throws IOException {
        Path link = Files.createSymbolicLink(temp.resolve("my sluice"), Path.of(Server.SLUICE));

        assertThat(Program.run(link.toString(), "--version").succeeds().output())
                .contains("Sluice 0.");
    }

    @Test
    void theGeneratedPasswordIsShownOnceAndCtrlCLeavesJobsRunning() throws IOException {
        try (var cutShort = startWithoutPassword()) {
            await("a start that is under way").until(() -> Files.exists(temp.resolve("postgres/data")));
            cutShort.killHard();
        }

        String password;
        Run run;
        try (var first = startWithoutPassword()) {
            password = first.program().awaitOutput("admin, password ").replaceAll(" .*", "");
            var api = new Api(first.url(), password);
            run = api.run(
                    api.create(Project.named("night").script("job", ledger.write("$$") + ledger.waitAt("morning"))),
                    "job");
            long job = Long.parseLong(ledger.awaitEntry(""));
            long postgres = postgresPid(temp);

            first.pressCtrlC();

            assertThat(first.program().output()).endsWith("Stopping...\nStopped.\n");
            assertThat(temp.resolve("logs/server.log")).content().doesNotContain(" ERROR ", password);
            assertThat(Program.isRunning(postgres)).isFalse();
            assertThat(Program.isRunning(job)).isTrue();
        }

        try (var second = startWithoutPassword()) {
            var api = new Api(second.url(), password);
            ledger.open("morning");

            run.on(api).succeeds();
            assertThat(second.program().output())
                    .contains("hello/hello: SUCCEEDED")
                    .doesNotContain(password);
            assertThat(temp.resolve("secrets.properties")).content().doesNotContain(password);
            assertThat(api.get(VersionReport.class, "/projects/hello/versions/current")
                            .version()
                            .number())
                    .as("an unchanged example is not uploaded again")
                    .isEqualTo(1);
        }
    }

    @Test
    void theFirstLoginFindsAnExecutorAndAKilledPostgresComesBack() throws IOException {
        int port = Loopback.freePort();
        try (var server = Server.start(temp, "--port", "" + port)) {
            Api api = await("the first login")
                    .ignoreException(ResourceAccessException.class)
                    .until(() -> new Api("http://127.0.0.1:" + port, Server.PASSWORD), loggedIn -> true);
            assertThat(api.get(ExecutorView[].class, "/executors")).anyMatch(ExecutorView::active);

            Run run = api.run(api.create(Project.named("steady").script("job", ledger.waitAt("end"))), "job");
            Program.signal("KILL", postgresPid(server.data()));
            ledger.open("end");

            await("the run").ignoreExceptions().untilAsserted(run::succeeds);
        }
    }

    private Server startWithoutPassword() {
        return new Server(List.of(Server.SLUICE), Map.of(), temp, "--demo");
    }

    private static void assertRefused(Server server, String why) {
        try (server) {
            assertThat(server.program().exitCode()).isEqualTo(1);
            assertThat(server.program().output()).contains(why).hasLineCount(1);
        }
    }

    private static long postgresPid(Path data) throws IOException {
        return Long.parseLong(
                Files.readAllLines(data.resolve("postgres/data/postmaster.pid")).get(0));
    }

    private static String modeOf(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
