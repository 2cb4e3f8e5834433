package dev.sluice.cli.terminal;

/** The command was called wrongly. It ends with exit code 2. */
public final class Misuse extends RuntimeException {
    public Misuse(String message) {
        super(message);
    }
}
