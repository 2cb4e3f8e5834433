package dev.sluice.jobs.shell;

import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.JobType;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/** Runs {@code script} with bash, up to its first failure. */
public final class ShellJob implements JobType {
    private static final int NOTHING_TO_DO = 99;

    @Override
    public String name() {
        return "shell";
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        return launch(job, "script");
    }

    static Launch launch(JobContext job, String key) throws IOException {
        BoundScript script = BoundScript.of(job.properties().settings(), key);
        String text = script.text();
        if (!script.assignments().isEmpty()) {
            Path values = Files.writeString(job.scratchFile("values"), script.assignments());
            // On the script's first line, so that bash's line numbers are the author's.
            text = "source " + BoundScript.quote(FileNames.toText(values)) + "; " + text;
        }
        Path file = Files.writeString(job.scratchFile("script"), text);
        return Launch.ofCommand(List.of("bash", "-eo", "pipefail", FileNames.toText(file)));
    }

    @Override
    public OptionalInt skipExitCode() {
        return OptionalInt.of(NOTHING_TO_DO);
    }

    @Override
    public boolean keepsDataApart(JobProperties properties) {
        return true;
    }
}
