package dev.sluice.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.LogShipment;
import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.contracts.execution.Order.StoredLog;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.properties.Property;
import dev.sluice.log.store.LogStore;
import dev.sluice.log.store.LogWriter;
import dev.sluice.log.store.Retention;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class StoringTest extends LogScenario {
    @Autowired
    LogWriter writer;

    @Autowired
    LogStore store;

    @Autowired
    Retention retention;

    @Test
    void repeatedAndDifferentlyCutChunksAreStoredOnce() {
        attemptRuns();

        assertThat(ship(chunk(0, "one "))).containsExactly(new StoredLog(task, 4, false));
        assertThat(ship(chunk(0, "one "))).containsExactly(new StoredLog(task, 4, false));
        assertThat(ship(chunk(7, " three"), chunk(2, "e two"), chunk(0, "o")))
                .containsExactly(new StoredLog(task, 13, false));
        assertThat(ship(lastChunk(13, ""))).containsExactly(new StoredLog(task, 13, true));
        assertThat(ship(chunk(0, "one two"))).containsExactly(new StoredLog(task, 13, true));

        assertThat(read("log").text()).isEqualTo("one two three");
    }

    @Test
    void nothingIsStoredBeyondAGap() {
        attemptRuns();

        assertThat(ship(lastChunk(4, "two"))).containsExactly(new StoredLog(task, 0, false));
        assertThat(ship(chunk(0, "on"), lastChunk(4, "two"))).containsExactly(new StoredLog(task, 2, false));
        assertThat(read("log").text()).isEqualTo("on");

        assertThat(ship(lastChunk(2, "e two"))).containsExactly(new StoredLog(task, 7, true));
        assertThat(read("log").text()).isEqualTo("one two");
    }

    @Test
    void manyShortLogsShareOneTransaction() {
        Chunk[] logs = Stream.generate(() -> new Chunk(newId(), 0, "hi\n".getBytes(UTF_8), true, null))
                .limit(500)
                .toArray(Chunk[]::new);

        assertThat(ship(logs)).hasSize(500).allMatch(log -> log.complete() && log.length() == 3);

        assertThat(sql.sql("select xmin::text from chunk where task >= ?")
                        .param(logs[0].task())
                        .query(String.class)
                        .list())
                .hasSize(500)
                .satisfies(transactions ->
                        assertThat(transactions.stream().distinct()).hasSize(1));
    }

    @Test
    void aMalformedShipmentHarmsNoOther() {
        messages.send(Topic.LOGS, executor, new LogShipment(executor, null));
        messages.send(Topic.LOGS, executor, new LogShipment(executor, List.of(new Chunk(task, 0, null, false, null))));
        messages.send(Topic.LOGS, executor, new LogShipment(executor, List.of(chunk(-1, "bad"))));

        assertThat(ship(lastChunk(0, "good"))).containsExactly(new StoredLog(task, 4, true));
    }

    @Test
    void aBadChunkDoesNotHoldUpTheRestOfItsShipment() {
        assertThat(ship(new Chunk(-task, 0, null, false, null), lastChunk(0, "good")))
                .containsExactly(new StoredLog(task, 4, true));
    }

    @Test
    void writersThatRaceWithDifferentCutsLeaveTheLogExact() {
        var log = new byte[200_000];
        new Random(1).nextBytes(log);

        IntStream.of(701, 1103, 1999)
                .mapToObj(size ->
                        CompletableFuture.runAsync(() -> writeInPieces(log, size), job -> new Thread(job).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(store.read(task, 0, log.length)).isEqualTo(log);
        assertThat(sql.sql("select sum(coalesce(size, length(data))) from chunk where task = ?")
                        .param(task)
                        .query(Long.class)
                        .single())
                .isEqualTo(log.length);
    }

    private void writeInPieces(byte[] log, int size) {
        for (int from = 0; from < log.length; from = (int) store.state(task).length()) {
            int to = Math.min(log.length, from + size);
            writer.write(List.of(new Chunk(task, from, Arrays.copyOfRange(log, from, to), to == log.length, null)));
        }
    }

    @Test
    void propertiesComeBackAsTheyWereWhateverTheyHold() {
        var properties = List.of(new Property("command", "echo 日终", "a.job"), new Property("odd", "x\0y", "runtime"));
        attemptRuns();

        ship(new Chunk(task, 0, new byte[0], false, properties));
        ship(lastChunk(0, "later"));

        assertThat(JSON.readValue(send(request("properties")).body(), Property[].class))
                .containsExactlyElementsOf(properties);
    }

    @Test
    void anOldLogIsDeletedAndItsReaderIsToldSo() {
        long recent = newId();
        ship(new Chunk(recent, 0, "recent".getBytes(UTF_8), true, null));
        for (int offset = 0; offset < 250; offset++) {
            writer.write(List.of(chunk(offset, "x")));
        }
        attempt(0, Status.FAILED, task, Instant.now().minus(Duration.ofDays(33)), 250);
        attempt(1, Status.SUCCEEDED, recent, Instant.now().minus(Duration.ofDays(29)), 6);
        age(task, 33);
        age(recent, 29);

        retention.deleteOldLogs();

        assertThat(sql.sql("select count(*) from chunk where task = ?")
                        .param(task)
                        .query(Long.class)
                        .single())
                .isZero();
        for (String call : List.of("log", "log/tail", "log/download", "properties")) {
            assertThat(problem(request(call + "?attempt=0")))
                    .isEqualTo(
                            "410 LOG_EXPIRED: This log has been deleted. Logs are kept for 30 days (sluice.limits.log-age).");
        }
        assertThat(read("log?attempt=1").text()).isEqualTo("recent");
    }

    @Test
    void aJobThatWasSilentForTooLongIsAskedForItsLogAgain() {
        attemptRuns();
        ship(chunk(0, "start "));
        age(task, 33);
        retention.deleteOldLogs();

        assertThat(ship(lastChunk(6, "end"))).containsExactly(new StoredLog(task, 0, false));
        assertThat(ship(lastChunk(0, "start end"))).containsExactly(new StoredLog(task, 9, true));
    }

    private void age(long task, int days) {
        sql.sql("update log set changed_at = now() - make_interval(days => ?) where task = ?")
                .params(days, task)
                .update();
    }
}
