package dev.sluice.cli.remote;

import dev.sluice.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Runs and backfills outlive a restart of the server, and so does a wait for them. */
public final class Patience {
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

    private Patience() {}

    /** Repeats a call for as long as the server is away. It must be one that is safe to repeat. */
    public static <T> T insist(Terminal terminal, Supplier<T> call) throws InterruptedException {
        Instant giveUp = null;
        while (true) {
            try {
                return call.get();
            } catch (Refusal refusal) {
                if (!refusal.mayPass() || (giveUp != null && Instant.now().isAfter(giveUp))) {
                    throw refusal;
                }
                if (giveUp == null) {
                    giveUp = Instant.now().plus(LONGEST_SILENCE);
                    terminal.note("The server does not answer. Trying for %s minutes.", LONGEST_SILENCE.toMinutes());
                }
                Thread.sleep(PAUSE.toMillis());
            }
        }
    }
}
