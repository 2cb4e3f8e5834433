package dev.sluice.flow.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {

    static List<Path> projects() throws IOException {
        try (var examples = Files.list(Path.of("../examples"))) {
            return examples.filter(Files::isDirectory)
                    .filter(folder -> !folder.getFileName().toString().matches("plugin-.*|event-consumer"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("projects")
    void anExampleLoadsWithNoWarning(Path project) throws IOException {
        LoadedProject loaded = new ProjectLoader(Set.of("command", "noop", "shell"), Limits.DEFAULTS).load(project);

        assertThat(loaded.problems()).isEmpty();
        assertThat(loaded.plan().flows()).isNotEmpty();
    }
}
