package dev.sluice.gateway.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LogTailTest extends GatewayScenario {
    private static final String PATH = "/api/v1/runs/7/log/tail";
    private static final byte[] EVENT = "data: one line\n\n".getBytes(UTF_8);

    private final BlockingQueue<OutputStream> sources = new LinkedBlockingQueue<>();

    @BeforeEach
    void logServiceOpensStreams() {
        logs.handles("GET " + PATH, exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
            sources.add(exchange.getResponseBody());
        });
    }

    @Test
    void anEventArrivesWhileTheStreamIsOpenAndTheEndFollows() throws Exception {
        var reply = rest.with("Last-Event-ID", "42").open(PATH + "?job=sub%3Aload", BodyHandlers.ofInputStream());
        try (OutputStream source = sources.take()) {
            send(source);
            assertThat(reply.body().readNBytes(EVENT.length)).isEqualTo(EVENT);
        }

        assertThat(reply.body().read()).isEqualTo(-1);
        assertThat(reply.headers().firstValue("Content-Type")).contains("text/event-stream");
        assertThat(logs.last().line()).endsWith("?job=sub%3Aload");
        assertThat(logs.last().headers().getFirst("Last-Event-ID")).isEqualTo("42");
    }

    @Test
    void moreReadersThanThreadsLeaveTheGatewayFree() throws Exception {
        var readers = new ArrayList<InputStream>();
        for (int i = 0; i < 5 * SERVER_THREADS; i++) {
            readers.add(rest.open(PATH, BodyHandlers.ofInputStream()).body());
        }
        scheduler.answers("GET /api/v1/executors", List.of());

        assertThat(rest.get("/api/v1/executors").status()).isEqualTo(200);

        for (int i = 0; i < readers.size(); i++) {
            try (OutputStream source = sources.take()) {
                send(source);
            }
        }
        for (InputStream reader : readers) {
            assertThat(reader.readAllBytes()).isEqualTo(EVENT);
        }
    }

    @Test
    void aStreamLargerThanAllBuffersArrivesWhole() {
        byte[] large = new byte[24 << 20];
        new Random(1).nextBytes(large);
        logs.answers("GET " + PATH, large);

        assertThat(rest.get(PATH).body()).isEqualTo(large);
    }

    @Test
    void aReaderThatLeavesReleasesTheLogService() throws Exception {
        rest.open(PATH, BodyHandlers.ofInputStream()).body().close();
        OutputStream source = sources.take();

        await().until(() -> {
            try {
                send(source);
                return false;
            } catch (IOException released) {
                return true;
            }
        });
    }

    @Test
    void streamsPastALimitAreRefusedUntilOneEnds() throws Exception {
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.limits.streams", "2");
        settings.put("sluice.limits.streams-per-user", "1");
        try (var small = Gateway.start(settings)) {
            Client first = small.as("admin", PASSWORD);
            Client third = small.as(newUser(), PASSWORD);
            first.open(PATH, BodyHandlers.ofInputStream());
            assertThat(first.get(PATH).expect(429).field("detail")).contains("sluice.limits.streams-per-user");
            small.as(newUser(), PASSWORD).open(PATH, BodyHandlers.ofInputStream());
            assertThat(third.get(PATH).expect(429).field("detail")).contains("2 streams open");
            assertThat(third.isLoggedIn()).isTrue();

            sources.take().close();

            await().until(() -> third.open(PATH, BodyHandlers.ofInputStream()).statusCode() == 200);
        }
    }

    @Test
    void aRefusalKeepsItsStatus() {
        logs.refuses("GET " + PATH, ErrorCode.JOB_NOT_FOUND);

        var reply = rest.get(PATH);

        assertThat(reply.status()).isEqualTo(404);
        assertThat(reply.field("code")).isEqualTo("JOB_NOT_FOUND");
    }

    @Test
    void aStreamEndsWithItsLoginAndLeavesOthersOpen() throws Exception {
        Client leaving = gateway.as(newUser(), PASSWORD);
        InputStream ended = leaving.open(PATH, BodyHandlers.ofInputStream()).body();
        sources.take();
        InputStream other = rest.open(PATH, BodyHandlers.ofInputStream()).body();

        leaving.send("POST", "/api/v1/logout", "{}").expect(204);

        assertThat(ended.read()).isEqualTo(-1);
        try (OutputStream source = sources.take()) {
            send(source);
        }
        assertThat(other.readAllBytes()).isEqualTo(EVENT);
    }

    @Test
    void aStreamEndsWhenItsReaderLeavesAGroup() throws Exception {
        String user = newUser("groups: ['readers']");
        InputStream stream = gateway.as(user, PASSWORD)
                .open(PATH, BodyHandlers.ofInputStream())
                .body();

        rest.send("PATCH", "/api/v1/users/" + user, "{groups: []}").expect(200);

        assertThat(stream.read()).isEqualTo(-1);
    }

    @Test
    void aStreamOutlastsTheTokenThatOpenedIt() throws Exception {
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.token-lifetime", "5s");
        try (var brief = Gateway.start(settings)) {
            Client reader = brief.as("admin", PASSWORD);
            InputStream stream = reader.open(PATH, BodyHandlers.ofInputStream()).body();

            await().atMost(Duration.ofSeconds(30)).during(Duration.ofSeconds(1)).until(() -> !reader.isLoggedIn());

            try (OutputStream source = sources.take()) {
                send(source);
            }
            assertThat(stream.readAllBytes()).isEqualTo(EVENT);
        }
    }

    private static void send(OutputStream source) throws IOException {
        source.write(EVENT);
        source.flush();
    }
}
