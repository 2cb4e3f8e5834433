package dev.sluice.log.store;

import static java.util.stream.Collectors.groupingBy;

import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.log.store.LogState.Presence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Appends to any number of logs with one query and one statement. */
@Repository
public class LogWriter {
    /** A range is read in whole rows, so this is the most that is read in vain at either end. */
    static final int LARGEST_ROW = 128 << 10;

    /** Under this, deflating costs more time than its gain is worth. */
    private static final int SMALLEST_DEFLATED = 2 << 10;

    /** A log is changed only if it still is as it was seen, so two instances may be handed the same chunks. */
    private static final String APPEND = """
            with wanted as (
                select * from unnest(:tasks, :isNew, :before, :after, :complete, :properties)
                    as wanted (task, is_new, before, after, complete, properties)
            ), begun as (
                insert into log (task, length, complete, properties, day)
                select task, after, complete, properties, :today from wanted where is_new
                on conflict do nothing
                returning task, day
            ), continued as (
                update log set length = wanted.after, complete = wanted.complete, changed_at = now()
                from wanted
                where log.task = any(:oldTasks) and log.task = wanted.task
                    and log.length = wanted.before and not log.complete and not log.expired
                returning log.task, log.day
            ), changed as (
                select * from begun union all select * from continued
            ), stored as (
                insert into chunk (task, start, day, size, data)
                select task, start, day, size, data
                from unnest(:rowTasks, :rowStarts, :rowSizes, :rowData) as piece (task, start, size, data)
                    join changed using (task)
            )
            select task from changed""";

    /** @param size null unless the data is deflated */
    private record Row(long task, long start, @Nullable Integer size, byte[] data) {}

    private final JdbcClient sql;
    private final LogStore store;
    private final LogWatch watch;
    private final Packing packing;
    private final Days days;

    LogWriter(JdbcClient sql, LogStore store, LogWatch watch, Packing packing, Days days) {
        this.sql = sql;
        this.store = store;
        this.watch = watch;
        this.packing = packing;
        this.days = days;
    }

    /** Returns, by task, what is now committed. A log that someone else changed meanwhile is left out. */
    public Map<Long, LogState> write(List<Chunk> chunks) {
        Map<Long, List<Chunk>> byTask = chunks.stream().collect(groupingBy(Chunk::task));
        var states = new HashMap<Long, LogState>();
        var appends = new ArrayList<Append>();
        for (LogState before : store.states(byTask.keySet())) {
            Append append = Append.of(before, byTask.getOrDefault(before.task(), List.of()));
            if (append.changesAnything()) {
                appends.add(append);
            } else if (before.presence() != Presence.EXPIRED) {
                states.put(before.task(), before);
            }
        }

        Set<Long> changed = appends.isEmpty() ? Set.of() : commit(appends);
        for (Append append : appends) {
            if (changed.contains(append.task())) {
                states.put(append.task(), append.after());
                watch.announce(append.after());
            }
        }
        return states;
    }

    private Set<Long> commit(List<Append> appends) {
        List<Row> rows =
                appends.stream().flatMap(append -> rows(append).stream()).toList();
        List<Append> old = appends.stream().filter(append -> !isNew(append)).toList();
        return Set.copyOf(sql.sql(APPEND)
                .param("tasks", longs(appends, Append::task))
                .param("isNew", booleans(appends, LogWriter::isNew))
                .param("before", longs(appends, append -> append.before().length()))
                .param("after", longs(appends, append -> append.after().length()))
                .param("complete", booleans(appends, append -> append.after().complete()))
                .param(
                        "properties",
                        appends.stream()
                                .map(append -> packing.pack(append.properties()))
                                .toArray(byte[][]::new))
                .param("oldTasks", longs(old, Append::task))
                .param("rowTasks", longs(rows, Row::task))
                .param("rowStarts", longs(rows, Row::start))
                .param("today", days.today())
                .param("rowSizes", rows.stream().map(Row::size).toArray(Integer[]::new))
                .param("rowData", rows.stream().map(Row::data).toArray(byte[][]::new))
                .query((row, number) -> row.getLong("task"))
                .list());
    }

    private static boolean isNew(Append append) {
        return append.before().presence() == Presence.ABSENT;
    }

    /** Deflating is half the work of storing a flood, so its pieces are shared among the cores. */
    private List<Row> rows(Append append) {
        int count = (append.data().length + LARGEST_ROW - 1) / LARGEST_ROW;
        return IntStream.range(0, count)
                .parallel()
                .mapToObj(index -> row(append, index * LARGEST_ROW))
                .toList();
    }

    private Row row(Append append, int from) {
        byte[] piece = Arrays.copyOfRange(append.data(), from, Math.min(append.data().length, from + LARGEST_ROW));
        long start = append.before().length() + from;
        return piece.length < SMALLEST_DEFLATED
                ? new Row(append.task(), start, null, piece)
                : new Row(append.task(), start, piece.length, packing.deflate(piece));
    }

    private static <T> long[] longs(List<T> items, ToLongFunction<T> value) {
        return items.stream().mapToLong(value).toArray();
    }

    private static <T> Boolean[] booleans(List<T> items, Function<T, Boolean> value) {
        return items.stream().map(value).toArray(Boolean[]::new);
    }
}
