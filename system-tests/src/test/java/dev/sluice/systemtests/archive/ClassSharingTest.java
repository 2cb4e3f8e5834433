package dev.sluice.systemtests.archive;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The class archive that the script makes in the user's cache. A command stands for the server, whose own is slow to make. */
class ClassSharingTest {
    private static final String SHARED = "dev.sluice.cli.Sluice source: shared objects file";
    private static final Map<String, String> LOGGING = Map.of("SLUICE_JAVA_OPTS", "-Xlog:class+load");

    private static Path home;
    private static Path folder;

    @BeforeAll
    static void twoFirstStartsAtOnce(@TempDir Path temp) throws IOException {
        home = temp;
        Unpacked.giveToTheUser(home);
        Program other = start(Map.of());
        assertThat(validate(LOGGING)).doesNotContain(SHARED);
        other.succeeds();
        try (var folders = Files.list(home.resolve(".cache/sluice/classes"))) {
            folder = folders.findAny().orElseThrow();
        }
        await("the archive")
                .atMost(Duration.ofMinutes(5))
                .until(() -> Files.exists(folder.resolve("classes.jsa"))
                        && !Files.exists(folder.resolve("lock"), LinkOption.NOFOLLOW_LINKS));
        // From here on nothing goes on in the background.
        Files.createFile(folder.resolve("validate.known"));
    }

    @Test
    void laterStartsUseItAndPrintNothingMore() {
        assertThat(validate(LOGGING)).contains(SHARED);
        assertThat(validate(Map.of())).isEqualTo(validate(Map.of("SLUICE_JAVA_OPTS", "-Xshare:off")));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4})
    void itIsNotUsedIfOthersMayWriteInItsFolderOrOneAbove(int levelsUp) throws IOException {
        Path exposed = folder.resolve("../".repeat(levelsUp)).normalize();
        Files.setPosixFilePermissions(exposed, PosixFilePermissions.fromString("rwxrwx---"));
        try {
            assertThat(validate(LOGGING)).doesNotContain(SHARED);
        } finally {
            Files.setPosixFilePermissions(exposed, PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void oneThatTheJvmRejectsOnlyCostsTime() throws IOException {
        String usual = validate(Map.of());
        Path archive = folder.resolve("classes.jsa");
        Path whole = Files.move(archive, home.resolve("whole"));
        try {
            Files.writeString(archive, "no archive".repeat(1000));
            Unpacked.giveToTheUser(archive);

            assertThat(validate(Map.of())).isEqualTo(usual);
        } finally {
            Files.delete(archive);
            Files.move(whole, archive);
        }
    }

    private static String validate(Map<String, String> environment) {
        return start(environment).succeeds().output();
    }

    private static Program start(Map<String, String> environment) {
        return Program.start(
                Unpacked.sluice(
                        "validate", Unpacked.ROOT.resolve("examples/hello").toString()),
                Unpacked.environment(home, environment));
    }
}
