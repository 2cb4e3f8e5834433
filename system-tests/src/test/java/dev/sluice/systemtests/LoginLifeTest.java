package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.access.Identity;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Server;
import dev.sluice.systemtests.fixture.WithLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Logins and passwords across token lifetimes, key rotation and a restart, through the command line. */
class LoginLifeTest extends WithLedger {
    private static final String FLOW = """
            schedules:
              - {name: noon, cron: 0 12 * * *, start: 2019-06-02, end: 2019-12-31}
            nodes:
              - {name: load, type: command, config: {command: sh load.sh}}
            """;
    private static final String USERS = """
            <azkaban-users>
              <user username="bo" password="from the file" groups="ops"/>
              <group name="ops" roles="operator"/>
              <role name="operator" permissions="READ,EXECUTE,SCHEDULE,METRICS"/>
            </azkaban-users>
            """;

    @Test
    void anImportedUsersWaitOutlastsTokensAndKeysAndALockedOutAdminGetsBackIn(@TempDir Path temp) throws IOException {
        Path data = temp.resolve("the data");
        String file =
                Files.writeString(temp.resolve("azkaban-users.xml"), USERS).toString();
        try (var server = Server.start(data, "--trust-all-users", "--set", "sluice.token-lifetime=5s")) {
            String url = server.url();
            Program imported =
                    sluice(Map.of("SLUICE_URL", url, "SLUICE_PASSWORD", Server.PASSWORD), "import-users", file);
            assertThat(imported.succeeds().output()).contains("users: 1, groups: 1, roles: 1", "METRICS is left out");

            outlastTokensAndKeys(server);

            String generated = sluice(Map.of(), "reset-admin-password", "--data", data.toString())
                    .succeeds()
                    .awaitOutput("now has the password ")
                    .substring(0, 20);
            assertThatThrownBy(server::login).hasMessageContaining("401");
            assertThat(new Api(url, generated).get(Identity.class, "/me").name())
                    .isEqualTo("admin");
        }

        sluice(Server.WITH_PASSWORD, "reset-admin-password", "--data", data.toString())
                .succeeds();

        try (var server = Server.start(data)) {
            Api admin = server.login();
            await("both resets in the audit trail")
                    .until(() -> admin.get(JsonNode.class, "/audit?action=resetAdminPassword")
                                    .path("items")
                                    .size()
                            == 2);
        }
    }

    private void outlastTokensAndKeys(Server server) {
        Api admin = server.login();
        Project project = admin.create(Project.named("long")
                .file("daily.flow", FLOW)
                .file("load.sh", ledger.write("begun") + ledger.waitAt("go")));
        Program waiting = sluice(
                Map.of("SLUICE_URL", server.url(), "SLUICE_USER", "bo", "SLUICE_PASSWORD", "from the file"),
                "backfill",
                project.name(),
                "daily",
                "--from=2019-06-02",
                "--to=2019-06-02",
                "--force",
                "--wait");
        ledger.awaitEntry("begun");

        admin.post(JsonNode.class, Map.of(), "/keys/rotate?revoke=true");
        await("two more logins of the waiting command")
                .until(() -> admin.get(JsonNode.class, "/audit?user=bo&action=login")
                                .path("items")
                                .size()
                        >= 3);
        ledger.open("go");

        assertThat(waiting.succeeds().output()).contains("1 succeeded");
    }

    private static Program sluice(Map<String, String> environment, String... arguments) {
        return Program.start(
                Stream.concat(Stream.of(Server.SLUICE), Stream.of(arguments)).toList(), environment);
    }
}
