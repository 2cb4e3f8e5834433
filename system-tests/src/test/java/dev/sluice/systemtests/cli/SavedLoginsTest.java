package dev.sluice.systemtests.cli;

import static dev.sluice.systemtests.fixture.Server.PASSWORD;
import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.SharedServer.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class SavedLoginsTest {
    private Shell shell;
    private Path file;

    @BeforeEach
    void logIn(@TempDir Path home) {
        shell = Shell.in(home);
        file = home.resolve(".config/sluice/servers.json");
        shell.piping(PASSWORD + "\r\n").run("login", SERVER.url() + "/", "--name", "work", "--password-stdin");
    }

    @Test
    void aLoginIsSavedPrivatelyAndALogoutEndsItOnTheServerToo() throws IOException {
        String token = savedToken();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(file).content().doesNotContain(PASSWORD);
        assertThat(shell.run("whoami")).contains(SERVER.url(), "admin");
        assertThat(shell.run("servers", "--json")).contains("\"loggedIn\":true").doesNotContain(token);

        shell.run("logout");

        assertThat(file).content().doesNotContain(token);
        assertThat(shell.fail(2, "whoami")).contains("not logged in", "sluice login");
        assertThat(shell.with("SLUICE_TOKEN", token).fail(1, "whoami")).contains("does not accept the token");
    }

    @Test
    void commandsThatRunAtOnceAllRenewATokenThatHasRunOut() throws IOException {
        Files.writeString(file, Files.readString(file).replace(savedToken(), "stale"));

        Stream.generate(() -> shell.start("whoami")).limit(6).toList().forEach(command -> command.exits(0));

        assertThat(shell.with("SLUICE_TOKEN", savedToken()).run("whoami")).contains("admin");
    }

    @Test
    void aLoginGoesToNoAddressButItsOwn() throws IOException {
        try (var other = new Relay()) {
            Shell elsewhere = shell.with("SLUICE_URL", other.url());
            assertThat(elsewhere.fail(2, "runs")).contains("not logged in to " + other.url());
            assertThat(other.requests).isEmpty();

            // Had the other address's token been sent, it would have been refused.
            assertThat(elsewhere.with("SLUICE_TOKEN", "of-the-other").run("whoami", "--server", "work"))
                    .contains(SERVER.url());
        }
    }

    @Test
    void theEnvironmentGoesAheadOfWhatWasSaved() {
        assertThat(shell.with("SLUICE_TOKEN", "wrong").fail(1, "whoami")).contains("SLUICE_TOKEN");
        assertThat(shell.with("SLUICE_USER", "other").fail(2, "whoami")).contains("not logged in", "as other");
    }

    @Test
    void commandsGoToTheCurrentServerOrTheNamedOne() throws IOException {
        try (var other = new Relay()) {
            shell.piping(API.token()).run("login", other.url(), "--name", "other", "--token-stdin");
            assertThat(shell.run("whoami")).contains(other.url());
            assertThat(shell.run("projects", "list", "--server", "work", "--search", "hello"))
                    .contains("hello");
            assertThat(other.requests).containsOnly("GET /api/v1/me");

            shell.run("servers", "use", "work");
            shell.run("servers", "remove", "other");

            assertThat(shell.run("whoami")).contains(SERVER.url());
            assertThat(shell.fail(2, "whoami", "--server", "other")).contains("No server is saved as 'other'");
        }
    }

    @Test
    void aLoginThatFailsLeavesTheSavedOneAlone() throws IOException {
        String before = Files.readString(file);

        assertThat(shell.piping("wrong").fail(1, "login", "--user", Shell.unique("nobody"), "--password-stdin"))
                .contains("wrong");
        assertThat(shell.fail(2, "login")).contains("--password-stdin");
        assertThat(shell.fail(2, "login", "work.example.org")).contains("http://");

        assertThat(file).hasContent(before);
    }

    private String savedToken() {
        return JsonMapper.shared().readTree(file).at("/servers/0/token").asString();
    }
}
