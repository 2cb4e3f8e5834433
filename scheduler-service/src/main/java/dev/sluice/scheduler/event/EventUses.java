package dev.sluice.scheduler.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Wait;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Keeps yesterday's event from meeting today's wait, where nothing else tells them apart. */
@Component
final class EventUses {
    private static final Write USE = Write.upsertInto("event_use", "id", "logical_date, event_at");

    private record Use(UUID id, Instant logicalDate, Instant eventAt) {}

    private final Rows rows;

    EventUses(Rows rows) {
        this.rows = rows;
    }

    /** The time of the oldest event that counts. */
    Instant earliestFor(Wait wait, Awaited.Window window) {
        if (!window.onlyUnused()) {
            return window.since();
        }
        return rows.find(Use.class, "select * from event_use where id = ?", idOf(wait))
                .filter(use -> !use.logicalDate().equals(dateOf(wait)))
                .map(use -> use.eventAt().plus(1, ChronoUnit.MICROS))
                .filter(window.since()::isBefore)
                .orElse(window.since());
    }

    void record(Term term, Wait wait, Awaited.Window window, Instant eventAt) {
        if (window.onlyUnused()) {
            UUID id = idOf(wait);
            term.write(USE, id, new Use(id, dateOf(wait), eventAt));
        }
    }

    private static Instant dateOf(Wait wait) {
        return wait.run().settings().dates().date();
    }

    private static UUID idOf(Wait wait) {
        String name = wait.run().settings().project().id() + "/"
                + wait.run().graph().flow().id() + "/" + wait.node().path();
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }
}
