package dev.sluice.standalone.installation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.embedded.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

class LogFileTest {
    private static final String FORMAT = "logging.structured.format.file";

    @Test
    void aSettingMakesEachEntryOneLineOfJson(@TempDir Path temp) throws IOException {
        Path file = temp.resolve("server.log");
        LogFile.use(file, Map.of(FORMAT, "ecs"));

        LoggerFactory.getLogger("test").warn("a \"café\"\nnext", new IOException("disk"));

        assertThat(Files.readAllLines(file)).map(JsonMapper.shared()::readTree).anySatisfy(entry -> {
            assertThat(entry.path("message").asString()).isEqualTo("a \"café\"\nnext");
            assertThat(entry.at("/error/message").asString()).isEqualTo("disk");
        });
    }

    @Test
    void anUnknownFormatIsRefusedWithTheKnownOnes(@TempDir Path temp) {
        assertThatThrownBy(() -> LogFile.use(temp.resolve("server.log"), Map.of(FORMAT, "json")))
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll(FORMAT, "ecs");
    }

    @Test
    void aFullLogIsSetAsideWhateverItsFolderIsCalled(@TempDir Path temp) {
        Path file = temp.resolve("100% (mine)/server.log");
        LogFile.use(file);

        LoggerFactory.getLogger("test").info("x".repeat(51 << 20));
        await().untilAsserted(() -> {
            LoggerFactory.getLogger("test").info("café");
            assertThat(file.resolveSibling("server.log.1")).isNotEmptyFile();
        });

        assertThat(file).content(UTF_8).contains("café").hasSizeLessThan(1_000);
    }
}
