package dev.sluice.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** The environment and the standard streams of one command. */
public final class Terminal {
    private final Map<String, String> environment;
    private final InputStream in;
    private final Writer out;
    private final PrintWriter err;
    private final @Nullable Console console;

    /** The top-level command, through which the others find the terminal. */
    public interface Holder {
        Terminal terminal();
    }

    /** Whoever read the output has gone, as {@code head} does. Nothing more need be said. */
    public static final class ClosedPipe extends RuntimeException {}

    /** @param console null unless a person is at the keyboard and the screen */
    public Terminal(
            Map<String, String> environment, InputStream in, Writer out, PrintWriter err, @Nullable Console console) {
        this.environment = environment;
        this.in = in;
        this.out = out;
        this.err = err;
        this.console = console;
    }

    public static Terminal of(CommandSpec command) {
        return ((Holder) command.root().userObject()).terminal();
    }

    /** Java 22 to 24 give a console to a process that has no terminal, too. */
    public static @Nullable Console systemConsole() {
        return Optional.ofNullable(System.console()).filter(Terminal::isReal).orElse(null);
    }

    private static boolean isReal(Console console) {
        try {
            return (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    /** Null if it is unset or blank. */
    public @Nullable String variable(String name) {
        String value = environment.get(name);
        return value == null || value.isBlank() ? null : value;
    }

    public boolean isInteractive() {
        return console != null;
    }

    /** Whether standard input is a terminal, wherever the output goes. */
    public boolean hasKeyboard() {
        return isInteractive() || (in.equals(System.in) && Keyboard.isThere());
    }

    boolean canRedraw() {
        return isInteractive() && !"dumb".equals(variable("TERM"));
    }

    public boolean hasColour() {
        return canRedraw() && variable("NO_COLOR") == null;
    }

    public InputStream in() {
        return in;
    }

    /** A line of the result, as {@link String#format} makes it. No control character gets through. */
    public void say(String format, @Nullable Object... values) {
        write(Text.line(String.format(Locale.ROOT, format, values)) + "\n");
    }

    /** A line that is no part of the result, on standard error. */
    public void note(String format, @Nullable Object... values) {
        writeAside(Text.line(String.format(Locale.ROOT, format, values)) + "\n");
    }

    /** Text of many lines, such as a log. A file or a pipe gets it unchanged. */
    public void show(String text) {
        write(isInteractive() ? Text.block(text) : text);
    }

    /** The caller answers for any control characters. */
    public void write(String text) {
        try {
            out.write(text);
            out.flush();
        } catch (IOException e) {
            if ("Broken pipe".equals(e.getMessage())) {
                throw new ClosedPipe();
            }
            throw new UncheckedIOException("The output cannot be written: " + e.getMessage(), e);
        }
    }

    void writeAside(String text) {
        err.print(text);
        err.flush();
    }

    /** @param style the parameters of an ANSI colour code */
    public String paint(String style, String text) {
        return hasColour() && !style.isEmpty() ? "\u001b[" + style + "m" + text + "\u001b[0m" : text;
    }

    /** Typed unseen at a prompt, or else piped in. Never empty: Ctrl-D or an unset variable must not wipe a value. */
    public String readSecret(String prompt) {
        String secret = hasKeyboard() ? readUnseen(Text.line(prompt) + ": ") : readInput();
        if (secret.isEmpty()) {
            throw new Misuse(prompt + ": nothing was typed or piped in, so nothing was changed.");
        }
        return secret;
    }

    private String readUnseen(String prompt) {
        if (console == null) {
            return Keyboard.readUnseen(prompt);
        }
        char[] typed = console.readPassword("%s", prompt);
        return typed == null ? "" : new String(typed);
    }

    /** All of standard input but for a byte order mark and its last line break. */
    public String readInput() {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString()
                    .replaceAll("\\A\uFEFF|\\r?\\n\\z", "");
        } catch (CharacterCodingException e) {
            throw new Misuse("Standard input is not UTF-8 text. Convert it, or encode it with base64.");
        } catch (IOException e) {
            throw new UncheckedIOException("Standard input cannot be read: " + e.getMessage(), e);
        }
    }

    /** The fallback is taken if nobody is there to ask, or they only press Enter. */
    public String ask(String prompt, String fallback) {
        String typed = console == null ? null : console.readLine("%s [%s]: ", Text.line(prompt), Text.line(fallback));
        return typed == null || typed.isBlank() ? fallback : typed.strip();
    }

    /** Returns only if the user agrees, now or with {@code --yes}. */
    public void confirm(boolean agreed, String question) {
        if (agreed) {
            return;
        }
        if (console == null) {
            throw new Misuse(question + " Add --yes to go ahead.");
        }
        if (!ask(question, "no").matches("(?i)y(es)?")) {
            throw new IllegalStateException("Nothing was changed.");
        }
    }
}
