package dev.sluice.cli;

import dev.sluice.standalone.move.Move;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "move-database",
        description = "Move a stopped server's data to an outside PostgreSQL.",
        footer = {
            "%nName that by sluice.postgres.url in sluice.properties, in the data folder. Running jobs go on.",
            "sluice move-database --data /var/lib/sluice/data"
        })
final class MoveDatabaseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final DataOption data = new DataOption();

    @Override
    public Integer call() throws IOException {
        Move.databasesOf(data.folder, spec.commandLine().getOut());
        return ExitCode.OK;
    }
}
