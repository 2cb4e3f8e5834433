package dev.sluice.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.flow.engine.Status;
import dev.sluice.log.store.LogState.Presence;
import dev.sluice.log.store.LogStore;
import dev.sluice.log.store.LogWriter;
import dev.sluice.log.store.Retention;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class PartitionsTest extends LogScenario {
    @Autowired
    LogWriter writer;

    @Autowired
    LogStore store;

    @Autowired
    Retention retention;

    @Test
    void textTakesAFractionOfItsSizeAndAnyRangeOfItReadsBack() {
        byte[] log = IntStream.range(0, 20_000)
                .mapToObj(line -> "INFO loaded row %d of the sales table\n".formatted(line))
                .collect(joining())
                .getBytes(UTF_8);
        int[] cuts = {0, 100, 3_000, 3_001, 400_000, log.length};
        for (int i = 1; i < cuts.length; i++) {
            writer.write(
                    List.of(new Chunk(task, cuts[i - 1], Arrays.copyOfRange(log, cuts[i - 1], cuts[i]), false, null)));
        }

        assertThat(sql.sql("select sum(length(data)) from chunk where task = ?")
                        .param(task)
                        .query(Integer.class)
                        .single())
                .isLessThan(log.length / 5);
        var random = new Random(1);
        for (int i = 0; i < 100; i++) {
            int from = random.nextInt(i % 2 == 0 ? 4_000 : log.length);
            int to = Math.min(log.length, from + 1 + random.nextInt(i % 3 == 0 ? 300_000 : 3_000));
            assertThat(store.read(task, from, to)).isEqualTo(Arrays.copyOfRange(log, from, to));
        }
    }

    @Test
    void aLogFromBeforeThePartitionsIsReadAndContinued() {
        attempt(0, Status.RUNNING, EARLY_TASK, null, null);
        String more = " new".repeat(1000);

        ship(new Chunk(EARLY_TASK, 100_003, more.getBytes(UTF_8), true, null));

        assertThat(read("log?offset=99998").text()).isEqualTo("xxold" + more);
    }

    @Test
    void aDayIsDroppedWholeButNotBeforeAllItsLogsAreOld() {
        long old = logOf(31, 31);
        long recent = logOf(30, 30);

        retention.deleteOldLogs();

        assertThat(days()).doesNotContain(daysAgo(31)).contains(daysAgo(30));
        assertThat(store.state(old).presence()).isEqualTo(Presence.ABSENT);
        assertThat(store.read(recent, 0, 2)).asString().isEqualTo("hi");
    }

    @Test
    void aLongRunningJobKeepsItsOwnLogWholeAndNoOther() {
        long old = logOf(50, 50);
        long running = logOf(50, 3);

        retention.deleteOldLogs();
        ship(new Chunk(running, 2, " again".getBytes(UTF_8), true, null));

        assertThat(store.read(running, 0, 8)).asString().isEqualTo("hi again");
        assertThat(store.state(old).presence()).isEqualTo(Presence.ABSENT);
        assertThat(sql.sql("select distinct task from chunk where day = ?")
                        .param(daysAgo(50))
                        .query(Long.class)
                        .list())
                .containsExactly(running);
    }

    @Test
    void aDropDoesNotWaitForALongReader(@Autowired DataSource database) throws SQLException {
        logOf(60, 60);
        try (Connection dump = database.getConnection();
                var statement = dump.createStatement()) {
            dump.setAutoCommit(false);
            statement.execute("lock table chunk in access share mode");

            retention.deleteOldLogs();

            assertThat(days()).contains(daysAgo(60));
            dump.rollback();
        }
        retention.deleteOldLogs();
        assertThat(days()).doesNotContain(daysAgo(60));
    }

    /** A log that began and last grew so many days ago. */
    private long logOf(int begun, int grown) {
        long id = newId();
        writer.write(List.of(new Chunk(id, 0, "hi".getBytes(UTF_8), false, null)));
        sql.sql("select add_chunk_day(?)").param(daysAgo(begun)).query().listOfRows();
        sql.sql("""
                with moved as (update chunk set day = :day where task = :task)
                update log set day = :day, changed_at = now() - make_interval(days => :grown) where task = :task
                """)
                .param("day", daysAgo(begun))
                .param("task", id)
                .param("grown", grown)
                .update();
        return id;
    }

    private static LocalDate daysAgo(int days) {
        return LocalDate.now(ZoneOffset.UTC).minusDays(days);
    }

    private List<LocalDate> days() {
        return sql.sql("select day from chunk_day").query(LocalDate.class).list();
    }
}
