package dev.sluice.scheduler.loop;

import java.util.Locale;

/**
 * Something stored that the loop has failed over.
 *
 * @param removal takes it out of the loop's way. Its rows have an {@code id} and a {@code reason}.
 */
public record Culprit(Kind kind, long id, Write removal) {
    /** All that can be set aside. */
    public enum Kind {
        RUN,
        SCHEDULE,
        BACKFILL,
        FLOW_START,
        REQUEST,
        ROW,
        DUTY;

        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** A row that cannot simply be left out if PostgreSQL refuses it. */
    public interface Row {
        Culprit culprit();
    }

    /** @param changes an SQL assignment, which may use {@code aside.reason} */
    public static Write removal(String table, String changes, String condition) {
        return new Write("update %s set %s from lead, json_to_recordset(?::json) aside(id bigint, reason text) where %s"
                .formatted(table, changes, condition));
    }

    @Override
    public String toString() {
        return kind.label() + " " + id;
    }
}
