package dev.sluice.scheduler.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.properties.StorableText;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code run_event}.
 *
 * @param journalEnd the length of the run's journal up to and including this event's line
 * @param node empty for the run itself
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record EventRow(
        long runId,
        int number,
        long journalEnd,
        Instant at,
        String node,
        int attempt,
        Status status,
        @Nullable String reason) {

    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    /** Where a run's events have got to. */
    public record Position(int number, long journalEnd) {
        public static final Position START = new Position(0, 0);
    }

    public static EventRow of(long run, Position last, Change change) {
        var state = change.after();
        return of(run, last, change.at(), change.node().path(), state.attempt(), state.status(), state.reason());
    }

    public static EventRow of(
            long run, Position last, Instant at, String node, int attempt, Status status, @Nullable String reason) {
        long end = last.journalEnd() + line(at, node, attempt, status, reason).length;
        return new EventRow(run, last.number() + 1, end, at, node, attempt, status, reason);
    }

    public Position position() {
        return new Position(number, journalEnd);
    }

    byte[] line() {
        return line(at, node, attempt, status, reason);
    }

    /** The stored positions count these bytes, so new wording needs a migration. */
    private static byte[] line(Instant at, String node, int attempt, Status status, @Nullable String reason) {
        String text = TIME.format(at)
                + (node.isEmpty() ? " run " : " job " + node + " ")
                + (attempt == 0 ? "" : "(attempt " + attempt + ") ")
                + status
                + (reason == null ? "" : ": " + reason);
        return (StorableText.of(text).replace('\n', ' ') + "\n").getBytes(UTF_8);
    }
}
