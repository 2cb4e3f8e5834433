package dev.sluice.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.flow.engine.Status;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TailTest extends LogScenario {
    private final List<Stream<String>> opened = new ArrayList<>();

    @AfterEach
    void hangUp() {
        opened.forEach(Stream::close);
    }

    @Test
    void aReaderWhoComesEarlySeesEachLineAndThenTheEnd() {
        var tail = follow(request("log/tail"));

        attemptRuns();
        ship(chunk(0, "one\r\n"));
        assertThat(next(tail)).isEqualTo("log 0:5 one\r\n");
        ship(lastChunk(5, "data: two\n\n"));
        assertThat(next(tail)).isEqualTo("log 0:16 data: two\n\n");

        assertThat(next(tail)).isEqualTo("end 0:16 COMPLETE");
        assertThat(tail.hasNext()).isFalse();
    }

    @Test
    void aReaderResumesInTheSameAttemptThoughARetryHasBegun() {
        long retry = newId();
        ship(lastChunk(0, "one two"), new Chunk(retry, 0, "another try".getBytes(UTF_8), false, null));
        attemptEnds(7);
        attempt(1, Status.RUNNING, retry, null, null);

        assertThat(next(follow(request("log/tail").header("Last-Event-ID", "0:4"))))
                .isEqualTo("log 0:7 two");
        assertThat(next(follow(request("log/tail?offset=8")))).isEqualTo("log 1:11 try");
        assertThat(problem(request("log/tail").header("Last-Event-ID", "yesterday")))
                .startsWith("400 INVALID_REQUEST");
    }

    @Test
    void aLongLogArrivesWholeInManyEvents() {
        String text = "日终🍵".repeat(100_000);
        ship(lastChunk(0, text));
        attemptRuns();
        var tail = follow(request("log/tail"));

        var received = new StringBuilder();
        for (String event = next(tail); event.startsWith("log"); event = next(tail)) {
            received.append(event.split(" ", 3)[2]);
        }

        assertThat(received).hasToString(text);
    }

    @Test
    void whatAnotherInstanceStoresIsSeenToo() {
        attemptRuns();
        ship(chunk(0, "here "));
        var tail = follow(request("log/tail"));
        assertThat(next(tail)).isEqualTo("log 0:5 here ");

        sql.sql("insert into chunk (task, start, day, data) select task, 5, day, 'there' from log where task = ?")
                .param(task)
                .update();
        sql.sql("update log set length = 10 where task = ?").param(task).update();

        assertThat(next(tail)).isEqualTo("log 0:10 there");
    }

    @Test
    void aTailOutlastsTheSchedulersAbsenceAndEndsWhenTheExecutorIsLost() {
        attemptRuns();
        var tail = follow(request("log/tail"));
        run.failure = 503;
        int asked = run.calls.get();
        eventually().until(() -> run.calls.get() > asked);

        ship(chunk(0, "still here"));
        assertThat(next(tail)).isEqualTo("log 0:10 still here");

        attemptEnds(null);
        run.failure = 0;
        assertThat(next(tail)).isEqualTo("end 0:10 INCOMPLETE");
    }

    @Test
    void aTailStopsWhenItsReaderLosesAccess() {
        var tail = follow(request("log/tail"));

        run.failure = 403;

        assertThat(next(tail)).isEqualTo("problem FORBIDDEN");
        assertThat(tail.hasNext()).isFalse();
    }

    @Test
    void moreReadersThanTheServerHasThreadsAreAllServed() {
        attemptRuns();
        var tails =
                Stream.generate(() -> follow(request("log/tail"))).limit(250).toList();

        ship(lastChunk(0, "to all"));

        assertThat(tails).allSatisfy(tail -> assertThat(next(tail)).isEqualTo("log 0:6 to all"));
    }

    private Iterator<String> follow(HttpRequest.Builder request) {
        var reply = HTTP.sendAsync(request.build(), BodyHandlers.ofLines()).join();
        assertThat(reply.headers().firstValue("Content-Type").orElseThrow()).startsWith("text/event-stream");
        opened.add(reply.body());
        return reply.body().iterator();
    }

    /** The next event's name, id and gist. */
    private static String next(Iterator<String> lines) {
        Map<String, String> fields = new HashMap<>();
        for (String line = lines.next(); !line.isEmpty() || !fields.containsKey("data"); line = lines.next()) {
            String[] field = line.split(":", 2);
            fields.put(field[0], field[field.length - 1]);
        }
        JsonNode data = JSON.readTree(fields.get("data"));
        return switch (fields.get("event")) {
            case "log" -> "log " + fields.get("id") + " " + data.get("text").asString();
            case "end" -> "end " + fields.get("id") + " " + data.get("state").asString();
            default -> fields.get("event") + " " + data.get("code").asString();
        };
    }
}
