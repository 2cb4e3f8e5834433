package dev.sluice.scheduler.loop;

import dev.sluice.scheduler.lease.Lease;
import dev.sluice.scheduler.rows.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one turn of the loop stores. It is one statement: one round trip, one flush, and no transaction that a frozen
 * leader could leave open. Every part is joined to the update of the leader's row, so nothing is written unless the
 * epoch is still ours.
 */
final class Batch {
    private static final String LEAD = """
            with lead as (
                update leader set last_run = ?, last_task = ?, dispatch_paused = ? where epoch = ? returning epoch)
            """;

    record Entry(Write write, Object key, Object row) {}

    /** Sorted, so that the same parts always give the same prepared statement. */
    private final Map<Write, Map<Object, Object>> parts = new TreeMap<>(Comparator.comparing(Write::sql));

    private final List<Runnable> afterwards = new ArrayList<>();

    void put(Write write, Object key, Object row) {
        parts.computeIfAbsent(write, unused -> new LinkedHashMap<>()).put(key, row);
    }

    void afterwards(Runnable action) {
        afterwards.add(action);
    }

    boolean isEmpty() {
        return parts.isEmpty() && afterwards.isEmpty();
    }

    /** @return false, with nothing written, if another scheduler has taken over */
    boolean store(Rows rows, Lease.Grant lease) {
        var parameters = new ArrayList<Object>(
                List.of(lease.lastRun(), lease.lastTask(), lease.dispatchPaused(), lease.epoch()));
        return rows.finds(statement(LEAD, parameters, rows), parameters.toArray());
    }

    /** Throws what storing these entries would, and stores nothing. */
    static void rehearse(List<Entry> entries, Rows rows) {
        var batch = new Batch();
        entries.forEach(entry -> batch.put(entry.write(), entry.key(), entry.row()));
        var parameters = new ArrayList<>();
        rows.rehearse(
                batch.statement("with lead as (select epoch from leader)", parameters, rows), parameters.toArray());
    }

    List<Entry> entries() {
        var entries = new ArrayList<Entry>();
        parts.forEach((write, keyed) -> keyed.forEach((key, row) -> entries.add(new Entry(write, key, row))));
        return entries;
    }

    void remove(Entry entry) {
        parts.computeIfPresent(entry.write(), (write, keyed) -> {
            keyed.remove(entry.key());
            return keyed.isEmpty() ? null : keyed;
        });
    }

    /** Adds each part's rows to the parameters. */
    private String statement(String lead, List<Object> parameters, Rows rows) {
        var sql = new StringBuilder(lead);
        parts.forEach((write, keyed) -> {
            sql.append(", part")
                    .append(parameters.size())
                    .append(" as (")
                    .append(write.sql())
                    .append(")\n");
            parameters.add(rows.toJson(keyed.values()));
        });
        return sql.append("select epoch from lead").toString();
    }

    void runAfterwards() {
        afterwards.forEach(Runnable::run);
    }
}
