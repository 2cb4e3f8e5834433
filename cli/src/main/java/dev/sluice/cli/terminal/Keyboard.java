package dev.sluice.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;

/**
 * This process's standard input while its output goes to a pipe or a file. Java gives no console then, so bash is asked,
 * which also turns the echo back on after Ctrl-C.
 */
final class Keyboard {
    private Keyboard() {}

    static boolean isThere() {
        return !bash("[ -t 0 ] && echo yes", "").isEmpty();
    }

    /** Empty after Ctrl-D. */
    static String readUnseen(String prompt) {
        return bash("IFS= read -rsp \"$1\" typed; echo >&2; printf %s \"$typed\"", prompt);
    }

    private static String bash(String script, String argument) {
        try {
            Process bash = new ProcessBuilder("bash", "-c", script, "sluice", argument)
                    .redirectInput(Redirect.INHERIT)
                    .redirectError(Redirect.INHERIT)
                    .start();
            return new String(bash.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Standard input cannot be read: " + e.getMessage(), e);
        }
    }
}
