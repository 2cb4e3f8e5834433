package dev.sluice.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The folder of a standalone server. */
final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:HOME:-${sys:user.home}}/.sluice/data",
            description = "Where everything is kept (default: ~/.sluice/data).")
    Path folder;
}
