package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShellWaitsTest extends ConnectedScenario {

    @Test
    void aFileWaitIsMetOnceItsPatternMatchesAndAValueIsNoPattern() throws IOException {
        String folder = "in \"[a]*\\";
        JobSpec wait = withData(job("wait.file", "file", "${folder}/part-*.csv"), "folder", folder);
        Files.createFile(Files.createDirectory(work.resolve("in \"a\\")).resolve("part-0.csv"));
        Path meant = Files.createDirectory(work.resolve(folder));
        assertThat(failureOf(wait)).isEqualTo("Nothing matches " + folder + "/part-*.csv.");

        Files.createFile(meant.resolve("part-2.csv"));
        Files.createFile(meant.resolve("part-1.csv"));
        Map<String, String> outputs = outputsOf(wait);
        assertThat(outputs).containsEntry("file", folder + "/part-1.csv").containsEntry("count", "2");
        assertThat(Lists.parse(outputs.get("files.json")))
                .containsExactly(folder + "/part-1.csv", folder + "/part-2.csv");
    }

    @Test
    void aPlainPathHasToExistAndAUrlIsNoPath() throws IOException {
        JobSpec wait = job("wait.file", "file", work + "/_SUCCESS");
        assertThat(failureOf(wait)).startsWith("Nothing matches");

        Files.createFile(work.resolve("_SUCCESS"));
        assertThat(outputsOf(wait)).containsEntry("count", "1");
        assertThat(failureOf(job("wait.file", "file", "hdfs:///x"))).contains("hdfs dfs -test");
    }

    @Test
    void aCommandWaitIsAShellScript() throws IOException {
        JobSpec wait = withData(
                job("wait.command", "command", "[ -e ${v} ] || { echo not yet; false; }"),
                "v",
                "a; b",
                "env.BASH_ENV",
                "$(touch ran)");
        assertThat(failureOf(wait)).isEqualTo("not yet");

        Files.createFile(work.resolve("a; b"));
        assertThat(outputsOf(wait)).isEmpty();
        assertThat(work.resolve("ran")).doesNotExist();
    }
}
