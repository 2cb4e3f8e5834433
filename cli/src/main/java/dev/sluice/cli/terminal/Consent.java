package dev.sluice.cli.terminal;

import picocli.CommandLine.Option;

/** The option of a command that cannot be undone. */
public final class Consent {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first. Needed where there is no terminal.")
    private boolean given;

    public void ask(Terminal terminal, String question) {
        terminal.confirm(given, question);
    }
}
