package dev.sluice.systemtests.cli;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.SharedServer.SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SettingCommandsTest {
    private static final String FLOW = """
            nodes:
              - name: check
                type: shell
                config: {script: 'test "${secret.key}" = "two words " && echo "in ${var.region}"'}
            """;

    private final String project =
            API.create(Project.named("settings").file("main.flow", FLOW)).name();
    private Shell shell;

    @BeforeEach
    void logIn(@TempDir Path home) {
        shell = Shell.ofAdmin(home);
    }

    @Test
    void aJobGetsASecretFromStandardInputAndAVariable() {
        assertThat(shell.fail(2, "secrets", "set", project, "key", "hunter22")).doesNotContain("hunter22");
        shell.piping("two words \n").run("secrets", "set", project, "key");
        assertThat(shell.piping("\n").fail(2, "secrets", "set", project, "key")).contains("nothing was changed");
        shell.run("secrets", "set", project, "key", "--keep-value", "--description", "For the shop");
        shell.run("variables", "set", project, "region", "eu");

        assertThat(shell.run("start", project, "--follow")).contains("check | in eu");
        assertThat(shell.run("secrets", "list", project))
                .contains("For the shop")
                .doesNotContain("two words");
        assertThat(shell.run("variables", "get", project, "region")).isEqualTo("eu\n");

        shell.run("secrets", "delete", project, "key", "-y");
        shell.run("variables", "delete", project, "region", "-y");
        assertThat(shell.json("secrets", "list", project)).isEmpty();
        assertThat(shell.json("variables", "list", project)).isEmpty();
    }

    @Test
    void changingOneSettingOfAConnectionKeepsTheOthers() {
        String url = SERVER.url() + "/actuator/health";
        shell.piping("a password")
                .run(
                        "connections",
                        "set",
                        project,
                        "web",
                        "--kind",
                        "http",
                        "--set",
                        "url=" + url,
                        "--secret",
                        "password");

        JsonNode changed = shell.json("connections", "set", project, "web", "--set", "user=etl");

        assertThat(changed.at("/settings/url").asString()).isEqualTo(url);
        assertThat(changed.path("secrets")).hasToString("[\"password\"]");
        shell.run("connections", "set", project, "web", "--unset", "user", "--unset", "password");
        assertThat(shell.run("connections", "list", project)).contains(url).doesNotContain("etl", "password");
        shell.run("connections", "test", project, "web");
        shell.run("connections", "delete", project, "web", "--yes");
    }

    @Test
    void aScheduleIsSetPausedAndDeleted() {
        assertThat(shell.fail(2, "schedules", "set", project, "main", "--cron", "61 * * * *"))
                .contains("61");
        long id = shell.json(
                        "schedules",
                        "set",
                        project,
                        "main",
                        "--cron",
                        "0 2 1 1 *",
                        "--timezone",
                        "Asia/Tokyo",
                        "--start",
                        "2098-01-01")
                .path("id")
                .asLong();

        assertThat(shell.run("schedules", "pause", id)).contains("PAUSED");
        assertThat(shell.run("schedules", "list", project)).contains("PAUSED", "Asia/Tokyo");
        assertThat(shell.run("schedules", "resume", id)).contains("ACTIVE");
        assertThat(shell.json("schedules", "show", id)).isEqualTo(shell.json("api", "/schedules/" + id));
        assertThat(shell.json("schedules", "history", id)).isEmpty();

        shell.run("schedules", "delete", id, "--yes");
        assertThat(shell.json("schedules", "list", project)).isEmpty();
    }

    @Test
    void resizingAPoolKeepsWhatElseWasSet() {
        String pool = Shell.unique("pool");
        shell.run("pools", "set", pool, 2, "--per-executor", "--description", "Memory");

        assertThat(shell.run("pools", "set", pool, 3)).contains("3 slots on each executor");
        assertThat(shell.run("pools", "set", pool, 1, "--no-per-executor")).contains("has 1 slot.");
        assertThat(shell.run("pools", "show", pool)).contains("Memory");

        shell.run("pools", "delete", pool);
        assertThat(shell.run("pools", "--json")).doesNotContain(pool);
    }

    @Test
    void anExecutorIsDrainedAndTakenBack() {
        long id = shell.json("executors").at("/0/id").asLong();
        try {
            shell.run("executors", "drain", id);
            assertThat(shell.run("executors", "show", id)).contains("DRAINING");
        } finally {
            assertThat(shell.run("executors", "undrain", id)).contains("ACTIVE");
        }
    }

    @Test
    void aNewUserMayDoWhatTheyAreGrantedAndTheirTokenLess(@TempDir Path home) {
        String name = Shell.unique("ana");
        Shell ana = Shell.in(home);
        shell.piping("her password\n").run("users", "create", name, "--group", "finance, sales");
        ana.piping("her password").run("login", SERVER.url(), "--user", name, "--password-stdin");
        ana.fail(1, "flows", "list", project);

        assertThat(shell.run("grants", "set", project, "finance", "read", "write", "--group"))
                .containsPattern("GROUP +finance +READ, WRITE");
        ana.run("variables", "set", project, "region", "eu");
        Shell script = ana.with("SLUICE_TOKEN", ana.run("tokens", "create", "ci", "--permission", "read"));
        script.run("variables", "get", project, "region");
        script.fail(1, "variables", "set", project, "region", "us");
        ana.run("init", home.resolve(project));
        assertThat(script.fail(1, "deploy", home.resolve(project))).contains("WRITE");
        ana.run("deploy", home.resolve(project));
        ana.run("tokens", "revoke", ana.json("tokens").at("/0/id"));
        script.fail(1, "whoami");

        ana.piping("her password\nanother password\n").run("users", "password");
        assertThat(ana.fail(1, "whoami")).contains("sluice login");
        assertThat(shell.run("users", "edit", name, "--disabled"))
                .containsPattern("Disabled: +yes")
                .contains("finance, sales");
        assertThat(shell.run("users", "edit", name, "--no-disabled", "--group", ""))
                .doesNotContain("finance");
        assertThat(shell.run("grants", "remove", project, "finance", "--group")).doesNotContain("finance");
        shell.run("users", "delete", name, "--yes");
    }

    @Test
    void anyRouteCanBeCalledButNoOtherAddress() {
        shell.piping("{\"description\": \"raw\"}")
                .run("api", "-X", "put", "/api/v1/projects/" + project + "/description", "-d", "@-");

        assertThat(shell.json("api", "projects/" + project).path("description").asString())
                .isEqualTo("raw");
        assertThat(shell.fail(2, "api", SERVER.url() + "/api/v1/me")).contains("only what follows");
        assertThat(shell.fail(2, "projects", "show", "../users")).contains("not a name");
    }
}
