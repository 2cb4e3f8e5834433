package dev.sluice.systemtests.cli;

import static dev.sluice.systemtests.fixture.Server.SLUICE;
import static dev.sluice.systemtests.fixture.SharedServer.API;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: pipes, a terminal, its environment, and which classes it loads. */
class AsProcessTest {
    @TempDir
    private Path home;

    @Test
    void aPipeGetsALogUnchangedAndMayBeClosedEarly() {
        Run run = run("printf '\\033[1mbold\\n'; seq 100000");

        Program piped = bash("\"$SLUICE\" logs %s talk | head -1".formatted(run.id()), Map.of());

        assertThat(piped.succeeds().output()).isEqualTo("\u001b[1mbold\n");
    }

    @Test
    void aTerminalGetsOurColoursAndABarButNoneOfAJobsControlCharacters() {
        Run run = run("printf '\\033]0;title\\007'");
        Shell.in(home).run("init", home.resolve("new"));
        String commands = """
                "$SLUICE" logs %1$s talk; "$SLUICE" wait %1$s; NO_COLOR=1 "$SLUICE" deploy "$HOME/new" --project %2$s""";

        Program terminal = bash(
                "script --quiet --return --command \"$COMMANDS\" /dev/null",
                Map.of("TERM", "xterm", "COMMANDS", commands.formatted(run.id(), Shell.unique("new"))));

        assertThat(terminal.succeeds().output())
                .contains("\\u001b]0;title\\u0007", "\u001b[32mSUCCEEDED", "Sending [####", "\r\u001b[KDeployed")
                .doesNotContain("\u0007");
    }

    @Test
    void aSecretIsTypedUnseenThoughTheOutputIsPiped() {
        String project = Shell.unique("typed");
        Shell.ofAdmin(home).run("projects", "create", project);

        Program terminal = bash(
                """
                { until grep -qs 'Value of' "$SCREEN"; do sleep 0.1; done; echo ' s3cret\\'; } |
                    script --quiet --flush --return --command "$COMMAND" "$SCREEN"
                """,
                Map.of(
                        "SCREEN", home.resolve("screen").toString(),
                        "COMMAND", "\"$SLUICE\" secrets set %s key | cat".formatted(project)));

        assertThat(terminal.succeeds().output()).contains("Value of key: ").doesNotContain("s3cret");
        assertThat(Shell.ofAdmin(home).json("secrets", "list", project)).hasSize(1);
    }

    @Test
    void aCommandLoadsNeitherAFrameworkNorTheOtherCommands() {
        Program program = bash("\"$SLUICE\" runs", Map.of("SLUICE_JAVA_OPTS", "-verbose:class"));

        assertThat(program.succeeds().output())
                .contains("dev.sluice.cli.runs.RunsCommand")
                .doesNotContain(
                        " org.springframework.",
                        ".jackson.databind.",
                        " jdk.internal.net.http.",
                        "SchedulesCommand$When");
    }

    @Test
    void aJobInheritsExportedFunctionsAndVariablesThatNoShellCouldName() throws IOException {
        Path project = Files.createDirectory(home.resolve("project"));
        Files.writeString(
                project.resolve("look.job"), "type=command\ncommand=printenv odd.name\ncommand.1=bash -c greet");

        Program local = bash(
                "greet() { echo from a function; }; export -f greet; \"$SLUICE\" run \"$PROJECT\"",
                Map.of("odd.name", "from a variable", "PROJECT", project.toString()));

        assertThat(local.succeeds().output()).contains("from a variable", "from a function");
    }

    private static Run run(String script) {
        return API.run(API.create(Project.named("loud").script("talk", script)), "talk")
                .succeeds();
    }

    private Program bash(String script, Map<String, String> more) {
        var environment = new HashMap<>(Shell.ofAdmin(home).environment());
        environment.putAll(more);
        environment.putAll(Map.of("SLUICE", SLUICE, "NO_COLOR", ""));
        return Program.start(List.of("bash", "-c", script), environment);
    }
}
