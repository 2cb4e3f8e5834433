package dev.sluice.cli.runs;

import dev.sluice.cli.remote.Patience;
import dev.sluice.cli.terminal.Terminal;
import java.time.Duration;
import java.util.function.Supplier;

/** Looks often at first, since many runs are short, and then less often. A slow server is given more time. */
final class Polling {
    private static final long FIRST_MILLIS = 20;
    private static final long LONGEST_MILLIS = 1000;

    private Polling() {}

    /** A look that the server's absence has cut short is repeated, so it must keep track of what it has shown. */
    static void until(Terminal terminal, Supplier<Boolean> look) throws InterruptedException {
        long pause = FIRST_MILLIS;
        long began = System.nanoTime();
        while (!Patience.insist(terminal, look)) {
            long took = Duration.ofNanos(System.nanoTime() - began).toMillis();
            Thread.sleep(Math.max(pause, Math.min(took, 5 * LONGEST_MILLIS)));
            pause = Math.min(LONGEST_MILLIS, pause + pause / 4);
            began = System.nanoTime();
        }
    }
}
