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
    private static final String RANGE = """
            with own as (select day from log where task = :task)
            select start, size, data from chunk
            where day = (table own) and task = :task and start < :to and start >= (
                select start from chunk where day = (table own) and task = :task and start <= :from
                order by start desc limit 1)
            order by start""";

    private final JdbcClient sql;
    private final Packing packing;
    private final Retention retention;

    LogStore(JdbcClient sql, Packing packing, Retention retention) {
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
        sql.sql(RANGE).param("task", task).param("from", from).param("to", to).query(row -> {
            byte[] data = row.getBytes("data");
            long start = row.getLong("start");
            Integer size = row.getObject("size", Integer.class);
            if (size != null) {
                data = Packing.inflate(data, (int) Math.min(size, to - start));
            }
            long skip = from + bytes.position() - start;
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
