package dev.sluice.cli.runs;

import dev.sluice.cli.json.Json;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Cells;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.cli.terminal.Text;
import dev.sluice.contracts.log.LogRange;
import org.jspecify.annotations.Nullable;

/** Shows one log from where it left off, so that nothing is lost or repeated if the server goes away. */
final class LogFeed {
    private static final int RANGE_BYTES = 1 << 20;

    enum Style {
        PLAIN,
        /** Each line after the name of its job. */
        NAMED,
        /** An object for each line. */
        JSON;

        static Style of(boolean json, boolean amongOthers) {
            if (json) {
                return JSON;
            }
            return amongOthers ? NAMED : PLAIN;
        }
    }

    private record Line(@Nullable String job, @Nullable Integer attempt, String text) {}

    private final Server server;
    private final Route route;
    private final @Nullable String job;
    private final @Nullable Integer attempt;
    private final Terminal terminal;
    private final Style style;
    private long offset;
    private String unfinishedLine = "";

    /** @param job null for the run's journal */
    LogFeed(RemoteRun run, @Nullable String job, @Nullable Integer attempt, Terminal terminal, Style style) {
        this.server = run.server();
        this.route = job == null ? run.route("journal") : run.log(job, attempt);
        this.job = job;
        this.attempt = attempt;
        this.terminal = terminal;
        this.style = style;
    }

    /** The end of a log, as far as it has got, cut to at most so many lines. */
    static LogRange lastLines(Server server, Route log, int count) {
        LogRange range = read(server, log, 0, 0);
        long size = range.size();
        for (int bytes = RANGE_BYTES >> 4; ; bytes *= 2) {
            long from = Math.max(0, size - bytes);
            range = read(server, log, from, size - from);
            String text = range.text();
            int start = text.length() - (text.endsWith("\n") ? 1 : 0);
            for (int line = 0; line < count && start >= 0; line++) {
                start = text.lastIndexOf('\n', start - 1);
            }
            if (start >= 0 || from == 0 || bytes >= 8 * RANGE_BYTES) {
                String last = text.substring(Math.min(text.length(), start + 1));
                return new LogRange(last, range.offset() + range.length(), 0, range.size(), range.state());
            }
        }
    }

    /** Passes over all but the last lines. */
    void showLast(int count) {
        LogRange end = lastLines(server, route, count);
        offset = end.offset();
        show(end.text());
    }

    /** @return whether the log has ended */
    boolean showNew() {
        LogRange range;
        do {
            range = read(server, route, offset, RANGE_BYTES);
            offset = range.offset() + range.length();
            show(range.text());
        } while (range.length() > 0 && offset < range.size());
        if (range.state() == LogRange.State.OPEN) {
            return false;
        }
        finishLine();
        if (range.state() == LogRange.State.INCOMPLETE) {
            terminal.note("warning: %s has ended, but the rest of its log has not arrived.", job);
        }
        return true;
    }

    void finishLine() {
        if (!unfinishedLine.isEmpty()) {
            show("\n");
        }
    }

    private static LogRange read(Server server, Route log, long offset, long length) {
        return server.get(log.with("offset", offset).with("length", length), LogRange.class);
    }

    private void show(String text) {
        if (style == Style.PLAIN) {
            terminal.show(text);
            return;
        }
        String[] lines = (unfinishedLine + text).split("\n", -1);
        unfinishedLine = lines[lines.length - 1];
        String name = terminal.paint("2", Cells.of(job) + " | ");
        var out = new StringBuilder();
        for (int i = 0; i < lines.length - 1; i++) {
            if (style == Style.JSON) {
                out.append(Json.write(new Line(job, attempt, lines[i])));
            } else {
                out.append(name).append(Text.block(lines[i]).replace("\n", "\n" + name));
            }
            out.append('\n');
        }
        terminal.write(out.toString());
        if (unfinishedLine.length() > RANGE_BYTES) {
            finishLine();
        }
    }
}
