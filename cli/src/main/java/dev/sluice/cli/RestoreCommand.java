package dev.sluice.cli;

import dev.sluice.standalone.backup.Restore;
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
        name = "restore",
        description = "Make a new data folder of a backup.",
        footer = "sluice restore --data /var/lib/sluice sluice.tar.gz")
final class RestoreCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final DataOption data = new DataOption();

    @Parameters(paramLabel = "FILE", description = "What 'sluice backup' wrote.")
    private Path file;

    @Override
    public Integer call() throws IOException {
        String begun = Restore.into(data.folder, file);
        spec.commandLine().getOut().printf("""
                Restored the backup of %s into %s.
                Stop the old server and its jobs, if they still run, and start 'sluice server' on this folder.
                Nothing that may have run since the backup starts by itself: unfinished runs fail and can be resumed,
                backfills are paused, and schedules go on from that start.
                """, begun, data.folder);
        return ExitCode.OK;
    }
}
