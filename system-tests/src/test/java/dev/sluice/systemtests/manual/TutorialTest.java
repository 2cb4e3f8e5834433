package dev.sluice.systemtests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types what the page types, and looks for the lines that it shows. */
class TutorialTest {
    @TempDir
    private Path temp;

    @Test
    void itsCommandsDoWhatItShows() throws IOException {
        Path work = Files.createDirectory(temp.resolve("work"));
        Path bin = Files.createDirectory(temp.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("sluice"), Path.of(Server.SLUICE));
        try (Server server = Server.start(temp.resolve("data"))) {
            Map<String, String> environment = Map.of(
                    "PATH", bin + ":" + System.getenv("PATH"),
                    "XDG_CONFIG_HOME", temp.toString(),
                    "SLUICE_URL", server.url());
            for (Page.Block block : Page.named("tutorial.md").blocks()) {
                if (block.language().equals("console")) {
                    for (String step : block.text().substring(2).split("\n\\$ ", -1)) {
                        take(step.lines().toList(), work, environment);
                    }
                } else if (block.saveIn(work).isEmpty()) {
                    assertThat(block.text()).isEqualTo("sluice server\n");
                }
            }
        }
    }

    private static void take(List<String> step, Path work, Map<String, String> environment) {
        String command = step.get(0);
        // In place of the prompt, and for this command alone, so that the others use the saved login.
        String password = command.equals("sluice login") ? "SLUICE_PASSWORD='" + Server.PASSWORD + "' " : "";
        Program program = Program.start(
                List.of("bash", "-c", "cd \"$0\" && " + password + command, work.toString()), environment);

        assertThat(program.exitCode()).as(program::output).isEqualTo(command.endsWith("# exits with 1") ? 1 : 0);
        assertThat(program.output().lines().map(TutorialTest::steady).toList())
                .as(command)
                .containsSubsequence(
                        step.stream().skip(1).map(TutorialTest::steady).toList());
    }

    /** Without the port, lengths of time and sizes. */
    private static String steady(String line) {
        return line.replaceAll("127\\.0\\.0\\.1:\\d+", "HOST")
                .replaceAll(" in \\d[\\dms. ]*s", " in TIME")
                .replaceAll("\\([\\d.]+ (Ki)?B\\)", "(SIZE)");
    }
}
