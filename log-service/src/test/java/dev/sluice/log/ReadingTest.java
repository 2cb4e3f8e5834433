package dev.sluice.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.log.LogRange.State;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.openapi.OpenApiConfiguration;
import dev.sluice.platform.security.ServiceTokens;
import dev.sluice.platform.testing.TestLogin;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class ReadingTest extends LogScenario {
    @Test
    void aJobWithNoLogIsOpenUntilItCannotGetOne() {
        assertThat(read("log")).isEqualTo(new LogRange("", 0, 0, 0, State.OPEN));
        run.status = Status.KILLED;
        assertThat(read("log").state()).isEqualTo(State.COMPLETE);

        run.status = Status.RUNNING;
        attempt(0, Status.QUEUED, null, null, null);
        assertThat(read("log").state()).isEqualTo(State.OPEN);
        attempt(0, Status.CANCELLED, null, Instant.now(), null);
        assertThat(read("log")).isEqualTo(new LogRange("", 0, 0, 0, State.COMPLETE));
        assertThat(send(request("properties")).body()).asString(UTF_8).isEqualTo("[]");
    }

    @Test
    void theDefaultIsTheLatestAttemptThatHasALog() {
        long retry = newId();
        ship(lastChunk(0, "first"), new Chunk(retry, 0, "second".getBytes(UTF_8), true, null));
        attemptEnds(5);
        attempt(1, Status.FAILED, retry, Instant.now(), 6);
        attempt(2, Status.QUEUED, null, null, null);

        assertThat(read("log").text()).isEqualTo("second");
        assertThat(read("log?attempt=0").text()).isEqualTo("first");
        assertThat(read("log?attempt=2").state()).isEqualTo(State.OPEN);
        assertThat(problem(request("log?attempt=3")))
                .startsWith("404 ATTEMPT_NOT_FOUND")
                .contains("It has had 3");
    }

    @Test
    void theSchedulerGetsTheEndOfALogOnceItHasArrived(@Autowired ServiceTokens tokens) {
        String start = "line\n".repeat(2000);
        ship(chunk(0, start));
        var end = HTTP.sendAsync(
                requestAt("/internal/v1/tasks/%d/log-end?size=%d".formatted(task, start.length() + 4))
                        .setHeader("Authorization", "Bearer " + tokens.current())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        ship(lastChunk(start.length(), "oops"));

        assertThat(JSON.readValue(end.join().body(), LogRange.class).text())
                .hasSize(4096)
                .endsWith("line\noops");
    }

    @Test
    void theSchedulersRefusalsArePassedOn() {
        String otherUser = "Bearer " + TestLogin.token("bo", Permission.ADMIN);

        assertThat(problem(request("log").setHeader("Authorization", otherUser)))
                .isEqualTo("403 FORBIDDEN: Not your project.");
        assertThat(problem(requestAt("/api/v1/runs/0/log?job=a"))).startsWith("404 RUN_NOT_FOUND");
        assertThat(problem(
                        requestAt("/api/v1/runs/" + runId + "/log/tail?job=a").header("Accept", "text/event-stream")))
                .startsWith("404 JOB_NOT_FOUND");
    }

    @Test
    void badPositionsAreRefusedAndFarOnesAreEmpty() {
        ship(lastChunk(0, "abc"));
        attemptEnds(3);

        assertThat(problem(request("log?offset=-1"))).startsWith("400 INVALID_REQUEST: 'offset'");
        assertThat(problem(request("log?length=-1"))).startsWith("400 INVALID_REQUEST: 'length'");
        assertThat(read("log?offset=" + Long.MAX_VALUE))
                .isEqualTo(new LogRange("", Long.MAX_VALUE, 0, 3, State.COMPLETE));
    }

    @Test
    void aReaderOfAnEndedJobGetsTheBytesThatAreStillOnTheirWay() {
        ship(chunk(0, "head "));
        attemptEnds(9);

        int asked = run.calls.get();
        var reading = CompletableFuture.supplyAsync(() -> read("log"));
        eventually().until(() -> run.calls.get() > asked);
        ship(lastChunk(5, "tail"));

        assertThat(reading.join()).isEqualTo(new LogRange("head tail", 0, 9, 9, State.COMPLETE));
    }

    @Test
    void whoeverAsksOnlyForTheSizeOfAnEndedJobsLogGetsItsWholeSize() {
        attemptEnds(4);

        int asked = run.calls.get();
        var reading = CompletableFuture.supplyAsync(() -> read("log?length=0"));
        eventually().until(() -> run.calls.get() > asked);
        ship(lastChunk(0, "tail"));

        assertThat(reading.join().size()).isEqualTo(4);
    }

    @Test
    void aReaderIsToldWhenTheEndDoesNotCome() {
        ship(chunk(0, "head "));
        attemptEnds(9);

        assertThat(read("log?length=4")).isEqualTo(new LogRange("head", 0, 4, 5, State.INCOMPLETE));
        assertThat(read("log")).isEqualTo(new LogRange("head ", 0, 5, 5, State.INCOMPLETE));
    }

    @Test
    void theDownloadOfALostAttemptSaysThatPartIsMissing() {
        ship(chunk(0, "head"));
        attemptEnds(null);

        var download = send(request("log/download"));

        assertThat(download.headers().firstValue("Sluice-Log-State")).hasValue("INCOMPLETE");
        assertThat(download.body()).asString(UTF_8).startsWith("head\n[").contains("has not arrived");
    }

    @Test
    void rangesAreShrunkToWholeCharacters() {
        ship(lastChunk(0, "a日🍵b"));
        attemptEnds(9);

        assertThat(read("log?length=3")).isEqualTo(new LogRange("a", 0, 1, 9, State.COMPLETE));
        assertThat(read("log?offset=2&length=6")).isEqualTo(new LogRange("🍵", 4, 4, 9, State.COMPLETE));
        assertThat(read("log?offset=5&length=1")).isEqualTo(new LogRange("", 8, 0, 9, State.COMPLETE));
    }

    @Test
    void aCharacterThatIsStillArrivingIsHeldBack() {
        attemptRuns();
        ship(bytes(0, "61e697", false));
        assertThat(read("log")).isEqualTo(new LogRange("a", 0, 1, 3, State.OPEN));

        ship(bytes(3, "a5e697", true));
        assertThat(read("log?offset=1")).isEqualTo(new LogRange("日\uFFFD", 1, 5, 6, State.COMPLETE));
    }

    @Test
    void nulAndInvalidBytesNeverHoldAReaderUp() {
        attemptRuns();
        ship(bytes(0, "610062ff630a" + "80".repeat(9) + "e6e6" + "646f6e65", false));

        assertThat(readInSteps(1)).isEqualTo("a\0b\uFFFDc\n" + "\uFFFD".repeat(11) + "done");
    }

    @Test
    void aLongLogIsReadInBoundedRangesAndDownloadedWhole() {
        String text =
                IntStream.range(0, 300_000).mapToObj(line -> "行 " + line + "\n").collect(Collectors.joining());
        byte[] log = text.getBytes(UTF_8);
        for (int from = 0; from < log.length; from += 700_001) {
            int to = Math.min(log.length, from + 700_001);
            ship(new Chunk(task, from, Arrays.copyOfRange(log, from, to), to == log.length, null));
        }
        attemptEnds(log.length);

        assertThat(read("log?length=" + Long.MAX_VALUE).length()).isBetween((1 << 20) - 2, 1 << 20);
        assertThat(readInSteps(100_003)).isEqualTo(text);

        var download = send(request("log/download"));
        assertThat(download.body()).isEqualTo(log);
        assertThat(download.headers().firstValue("Content-Disposition").orElseThrow())
                .startsWith("attachment")
                .endsWith("_a_b_100__c-0.log");
    }

    @Test
    void everyCallIsInTheOpenApiDocument(@Autowired ServiceTokens tokens) {
        var document =
                send(requestAt(OpenApiConfiguration.PATH).setHeader("Authorization", "Bearer " + tokens.current()));

        assertThat(JSON.readTree(document.body()).get("paths").propertyNames())
                .map(path -> path.replace("/api/v1/runs/{id}/", ""))
                .containsExactlyInAnyOrder("log", "log/tail", "log/download", "properties", "/api/v1/logs/search");
    }

    private Chunk bytes(long offset, String hex, boolean last) {
        return new Chunk(task, offset, HexFormat.of().parseHex(hex), last, null);
    }

    private String readInSteps(int length) {
        var text = new StringBuilder();
        long offset = 0;
        LogRange range;
        do {
            range = read("log?offset=%d&length=%d".formatted(offset, length));
            assertThat(range.offset()).isEqualTo(offset);
            text.append(range.text());
            offset += range.length();
        } while (range.length() > 0);
        return text.toString();
    }
}
