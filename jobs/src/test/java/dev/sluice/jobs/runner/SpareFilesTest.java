package dev.sluice.jobs.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class SpareFilesTest extends RunnerScenario {
    @Test
    void aLaterJobGetsAnEarlierOnesFileAndNoneOfItsContent() throws IOException {
        Attempt first = run(job("command", "command", "true", "private", "x".repeat(50_000)));
        Object inode = Files.getAttribute(new AttemptFiles(folder, first.task()).job(), "unix:ino");
        runner.forget(first.task());
        assertThat(spares()).singleElement().returns(0L, File::length);

        Attempt second = run(script("ls -i \"$JOB_PROP_FILE\"; cat \"$JOB_PROP_FILE\""));

        assertThat(logOf(second)).startsWith(inode + " ").contains("run.id=7").doesNotContain("xxx");
        assertThat(spares()).isEmpty();
    }

    @Test
    void aRestartKeepsThoseThatAreEmpty() throws IOException {
        runner.forget(run(job("command", "command", "true")).task());
        File empty = spares()[0];
        Files.writeString(folder.resolve("spare-caught-by-a-crash"), "private");

        assertThat(restart()).isEmpty();
        assertThat(spares()).containsExactly(empty);

        run(job("command", "command", "true"));
        assertThat(spares()).isEmpty();
    }

    private File[] spares() {
        return folder.toFile().listFiles((parent, name) -> name.startsWith("spare-"));
    }
}
