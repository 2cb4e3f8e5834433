package dev.sluice.cli.imports;

import dev.sluice.cli.terminal.Misuse;
import picocli.CommandLine.Command;

@Command(
        name = "import",
        description = "Move projects, schedules and users from Azkaban.",
        subcommands = {FromAzkabanCommand.class, CutOverCommand.class},
        footer = {
            "sluice import azkaban --url https://azkaban.example.org --user ana --dry-run",
            "sluice import cut-over --url https://azkaban.example.org --user ana sales"
        })
public final class ImportCommand implements Runnable {
    @Override
    public void run() {
        throw new Misuse("Name a step: azkaban or cut-over.");
    }
}
