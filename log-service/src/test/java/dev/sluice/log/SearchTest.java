package dev.sluice.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.contracts.log.LogMatch;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.testing.TestLogin;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.core.type.TypeReference;

class SearchTest extends LogScenario {
    private static final int MIB = 1 << 20;

    private HttpRequest.Builder search(String text, String more) {
        return requestAt("/api/v1/logs/search?run=%d&text=%s%s".formatted(runId, URLEncoder.encode(text, UTF_8), more));
    }

    private List<Page<LogMatch>> pages(String text, int limit) {
        var pages = new ArrayList<Page<LogMatch>>();
        for (String cursor = "";
                cursor != null;
                cursor = pages.get(pages.size() - 1).next()) {
            byte[] reply =
                    send(search(text, "&limit=" + limit + "&cursor=" + cursor)).body();
            pages.add(JSON.readValue(reply, new TypeReference<>() {}));
        }
        return pages;
    }

    private List<LogMatch> matches(String text, int limit) {
        return pages(text, limit).stream()
                .flatMap(page -> page.items().stream())
                .toList();
    }

    @Test
    void linesAreFoundInAnyCaseAcrossChunksAndAttemptsWithTheirByteOffsets() {
        long retry = newId();
        attemptEnds(null);
        attempt(1, Status.FAILED, retry, Instant.now(), null);
        ship(chunk(0, "日终 ok\r\nan ÉCH"), lastChunk(18, "EC (a.*) échec\r\nfine\n"));
        ship(
                new Chunk(retry, 0, new byte[] {(byte) 0xFF, '\n'}, false, null),
                new Chunk(retry, 2, "Échec".getBytes(UTF_8), true, null));

        assertThat(matches("échec", 1))
                .map(match -> match.attempt() + " " + match.offset() + " " + match.text())
                .containsExactly("0 11 an ÉCHEC (a.*) échec", "1 2 Échec");
        assertThat(matches("(A.*)", 10)).hasSize(1);
        assertThat(matches("f.ne", 10)).isEmpty();
    }

    @Test
    void aLongLogTakesSeveralCallsWhichMissNothingAtTheirSeams() {
        attemptRuns();
        String toTheSeam = "x\n".repeat(MIB / 2 - 2);
        String longLine = "y".repeat(MIB - 3) + "needle" + "y".repeat(MIB) + "\n";
        ship(lastChunk(0, toTheSeam + "a needle\n" + longLine + "x\n".repeat(MIB) + "last needle"));

        List<LogMatch> found = matches("needle", 100);

        assertThat(found)
                .hasSize(3)
                .allMatch(
                        match -> match.text().contains("needle") && match.text().length() <= 300);
        assertThat(found.get(0).offset()).isEqualTo(toTheSeam.length());
        assertThat(pages("absent", 100))
                .hasSizeGreaterThan(2)
                .allMatch(page -> page.items().isEmpty());
    }

    @Test
    void badSearchesAndTheSchedulersRefusalsAreErrors() {
        assertThat(problem(search("", ""))).startsWith("400 INVALID_REQUEST: 'text'");
        assertThat(problem(search("a", "&cursor=7"))).startsWith("400 INVALID_REQUEST: 'cursor'");
        assertThat(problem(search("a", "").setHeader("Authorization", "Bearer " + TestLogin.token("bo"))))
                .startsWith("403 FORBIDDEN");
    }
}
