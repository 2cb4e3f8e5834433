package dev.sluice.cli;

import dev.sluice.standalone.backup.Backup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "backup",
        description = "Write a standalone server's data to one file, on its own machine.",
        footer = {"The server may be running.", "sluice backup --data /var/lib/sluice sluice.tar.gz"})
final class BackupCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final DataOption data = new DataOption();

    @Parameters(paramLabel = "FILE", description = "A new file, such as sluice.tar.gz.")
    private Path file;

    @Override
    public Integer call() throws IOException {
        Backup.write(data.folder, file);
        spec.commandLine()
                .getOut()
                .printf(
                        "Wrote %s (%s). It holds the keys to all secrets, so keep it private.%n",
                        file, FileUtils.byteCountToDisplaySize(Files.size(file)));
        return ExitCode.OK;
    }
}
