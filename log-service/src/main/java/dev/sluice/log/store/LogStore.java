package dev.sluice.log.store;

import dev.sluice.flow.properties.Property;
import dev.sluice.log.store.LogState.Presence;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Reads logs. The cost of a read depends on its length alone, not on the log's. */
@Repository
public class LogStore {
    private final JdbcClient sql;
    private final PropertyPacking packing;
    private final Retention retention;

    LogStore(JdbcClient sql, PropertyPacking packing, Retention retention) {
        this.sql = sql;
        this.packing = packing;
        this.retention = retention;
    }

    public LogState state(long task) {
        return states(List.of(task)).get(0);
    }

    /** One for each task, in their order. */
    public List<LogState> states(Collection<Long> tasks) {
        var found = new HashMap<Long, LogState>();
        sql.sql("select task, length, complete, expired from log where task = any(?)")
                .param(tasks.stream().mapToLong(Long::longValue).toArray())
                .query(row -> {
                    long task = row.getLong("task");
                    Presence presence = row.getBoolean("expired") ? Presence.EXPIRED : Presence.STORED;
                    found.put(task, new LogState(task, presence, row.getLong("length"), row.getBoolean("complete")));
                });
        return tasks.stream()
                .map(task -> found.getOrDefault(task, LogState.absent(task)))
                .toList();
    }

    /** The bytes from {@code from} up to {@code to}, which must lie within the stored length. */
    public byte[] read(long task, long from, long to) {
        var bytes = ByteBuffer.allocate(Math.toIntExact(to - from));
        sql.sql("""
                        select start, data from chunk
                        where task = :task and start < :to
                            and start >= (select max(start) from chunk where task = :task and start <= :from)
                        order by start""").param("task", task).param("from", from).param("to", to).query(row -> {
            byte[] data = row.getBytes("data");
            long skip = from + bytes.position() - row.getLong("start");
            if (skip >= 0 && skip < data.length) {
                bytes.put(data, (int) skip, Math.min(data.length - (int) skip, bytes.remaining()));
            }
        });
        if (bytes.hasRemaining()) {
            // Nothing but expiry takes chunks away.
            throw retention.refusal();
        }
        return bytes.array();
    }

    public List<Property> properties(long task) {
        return sql.sql("select properties from log where task = ? and properties is not null")
                .param(task)
                .query((row, number) -> packing.unpack(row.getBytes("properties")))
                .optional()
                .orElse(List.of());
    }
}
