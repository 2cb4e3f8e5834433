package dev.sluice.scheduler.loop;

/**
 * One way of storing rows with a batch.
 *
 * @param sql an insert, update or delete whose one parameter is all its rows as JSON. It has to join {@code lead}, which
 *     is empty if another scheduler has taken over. It does not see the batch's other writes, and no two may touch the
 *     same row.
 */
public record Write(String sql) {

    /** For rows whose components are all the table's columns. */
    public static Write insertInto(String table, String onConflict) {
        return new Write(
                "insert into %1$s select rows.* from lead, json_populate_recordset(null::%1$s, ?::json) rows %2$s"
                        .formatted(table, onConflict));
    }

    /** For rows that need have nothing but this key. */
    public static Write deleteFrom(String table, String key) {
        return new Write(
                "delete from %1$s using lead, json_populate_recordset(null::%1$s, ?::json) gone where %1$s.%2$s = gone.%2$s"
                        .formatted(table, key));
    }

    /** Rows that are there already get these columns changed. */
    public static Write upsertInto(String table, String key, String columns) {
        String excluded = columns.replaceAll("\\w+", "excluded.$0");
        return insertInto(table, "on conflict (%s) do update set (%s) = row(%s)".formatted(key, columns, excluded));
    }
}
