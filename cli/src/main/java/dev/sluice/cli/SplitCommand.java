package dev.sluice.cli;

import dev.sluice.standalone.installation.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "split",
        description = "Write the settings with which five separate services take over a server's data.",
        footer = {
            "%nThe server needs an outside PostgreSQL and Kafka. It may be running, and nothing of it is changed.",
            "sluice split --data /var/lib/sluice/data services"
        })
final class SplitCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final DataOption data = new DataOption();

    @Parameters(paramLabel = "DIR", description = "A new folder, which gets a folder for each service.")
    private Path target;

    @Override
    public Integer call() throws IOException {
        Split.write(data.folder, target);
        spec.commandLine().getOut().printf("""
                Wrote a folder for each service into %s. They hold passwords and keys, so keep them private.
                Stop the server, then start each service with SPRING_CONFIG_IMPORT=configtree:ITS_FOLDER/
                """, target);
        return ExitCode.OK;
    }
}
