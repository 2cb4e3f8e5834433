package dev.sluice.cli.terminal;

import java.util.function.LongConsumer;

/** Shows on a terminal how many bytes are done, and leaves nothing behind. Elsewhere it shows nothing. */
public final class ProgressBar implements LongConsumer, AutoCloseable {
    private static final int WIDTH = 24;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Terminal terminal;
    private final String title;
    private final long total;
    private long shownPercent = -1;

    public ProgressBar(Terminal terminal, String title, long total) {
        this.terminal = terminal;
        this.title = title;
        this.total = Math.max(1, total);
    }

    @Override
    public void accept(long done) {
        long percent = Math.min(100, 100 * done / total);
        if (terminal.canRedraw() && percent != shownPercent) {
            shownPercent = percent;
            int filled = (int) (WIDTH * percent / 100);
            terminal.writeAside("%s%s [%s%s] %s%% of %s"
                    .formatted(
                            ERASE_LINE,
                            title,
                            "#".repeat(filled),
                            " ".repeat(WIDTH - filled),
                            percent,
                            Text.size(total)));
        }
    }

    @Override
    public void close() {
        if (shownPercent >= 0) {
            terminal.writeAside(ERASE_LINE);
        }
    }
}
