package dev.sluice.bench;

import java.io.IOException;
import java.util.Formatter;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParentCommand;

/** One of {@link Bench}'s commands. It prints a figure only after it has checked that the work was done. */
abstract class Benchmark implements Callable<Integer> {
    @ParentCommand
    private @Nullable Bench bench;

    abstract void measure(Server server) throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        try (Server server = Objects.requireNonNull(bench).logIn()) {
            measure(server);
        }
        return CommandLine.ExitCode.OK;
    }

    /** Prints a line, with numbers that look the same in every locale. */
    static void report(String format, Object... values) {
        System.out.println(new Formatter(Locale.ROOT).format(format, values));
    }
}
