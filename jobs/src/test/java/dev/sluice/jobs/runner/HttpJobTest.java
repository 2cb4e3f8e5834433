package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.embedded.Loopback;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.project.FileNames;
import dev.sluice.flow.properties.Lists;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpJobTest extends ConnectedScenario {
    private static final String TOKEN = "the-api-token";

    private record Seen(int port, String method, URI url, Headers headers, String body) {}

    private final List<Seen> seen = new CopyOnWriteArrayList<>();
    private HttpServer api;
    private HttpServer other;
    private volatile int status = 200;
    private volatile String reply =
            "{\"job\": {\"id\": 12345678901234567890, \"parts\": [\"a\", 1.10], \"end\": null}}";

    @BeforeEach
    void startServers() throws IOException {
        api = serve();
        other = serve();
        connect("api", "http", "url", urlOf(api) + "/v1/?key=k", "token", TOKEN, "header.X-Team", "data");
    }

    @AfterEach
    void stopServers() {
        api.stop(0);
        other.stop(0);
    }

    private HttpServer serve() throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        return server;
    }

    private void answer(HttpExchange exchange) throws IOException {
        URI url = exchange.getRequestURI();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        seen.add(new Seen(
                exchange.getLocalAddress().getPort(),
                exchange.getRequestMethod(),
                url,
                exchange.getRequestHeaders(),
                body));
        String location = Map.of("/v1/moved", "/v1/away", "/v1/away", urlOf(other) + "/file")
                .get(url.getPath());
        if (location != null) {
            exchange.getResponseHeaders().add("Location", location);
        }
        exchange.sendResponseHeaders(location == null ? status : 302, 0);
        exchange.getResponseBody().write(reply.getBytes(UTF_8));
        if (!url.getPath().endsWith("/stalls")) {
            exchange.close();
        }
    }

    private static String urlOf(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Test
    void valuesAreEncodedInTheUrlAndTheJsonAndPartsOfTheReplyBecomeOutputs() throws IOException {
        JobSpec job = job(
                "http",
                "connection",
                "api",
                "method",
                "patch",
                "url",
                "/orders/${v}?q=${v}&run=${run.id}",
                "body",
                "{\"say \\\"\": \"<${v}>\", \"n\": ${run.id}}",
                "output.id",
                "/job/id",
                "output.parts",
                "/job/parts",
                "output.first",
                "/job/parts/1",
                "output.end",
                "/job/end");

        assertThat(outputsOf(withData(job, "v", AWKWARD, "header.X-Team", "other", "saveTo", "ran")))
                .containsAllEntriesOf(Map.of("status", "200", "id", "12345678901234567890", "first", "1.10"))
                .containsEntry("parts.json", "[\"a\",1.10]")
                .doesNotContainKey("end");
        Seen request = seen.get(0);
        assertThat(request.method()).isEqualTo("PATCH");
        assertThat(request.url().getRawPath().split("/", -1)).hasSize(4);
        assertThat(request.url().getPath()).isEqualTo("/v1/orders/" + AWKWARD);
        assertThat(request.url().getRawQuery().split("&", -1))
                .extracting(pair -> URLDecoder.decode(pair, UTF_8))
                .containsExactly("key=k", "q=" + AWKWARD, "run=7");
        assertThat(Lists.membersOf(request.body())).isEqualTo(Map.of("say \"", "<" + AWKWARD + ">", "n", "7"));
        assertThat(request.headers().getFirst("Authorization")).isEqualTo("Bearer " + TOKEN);
        assertThat(request.headers().getFirst("Content-Type")).isEqualTo("application/json");
        assertThat(request.headers().get("X-Team")).containsExactly("data");
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"application/x-www-form-urlencoded, a=%3C1%26%22", "text/xml, a=&lt;1&amp;&quot;"})
    void otherBodiesHaveTheirOwnEncoding(String type, String expected) throws IOException {
        outputsOf(withData(
                job("http", "url", "${base}/x", "header.content-type", type, "body", "a=${v}"),
                "base",
                urlOf(api),
                "v",
                "<1&\""));

        assertThat(seen).extracting(Seen::method, Seen::body).containsExactly(tuple("POST", expected));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "url      | ${v}/x        | OTHER           | the connection 'api' is for",
                "url      | HOME${v}      | @127.0.0.1:1    | more than a name and a port",
                "url      | /a/${v}/b     | ..              | would lead elsewhere",
                "body     | {\"a\": ${v}} | 1, \"admin\": 1 | put the reference in double quotes",
                "header.A | ${v}          | aLINEB: c       | has a line end",
                "expect   | ${v}          | fine            | list statuses",
            })
    void aValueThatWouldChangeTheRequestIsRefused(String key, String text, String value, String reason) {
        JobSpec job = job("http", "connection", "api", key, text.replace("HOME", urlOf(api)));

        assertThat(failureOf(
                        withData(job, "v", value.replace("OTHER", urlOf(other)).replace("LINE", "\n"))))
                .contains(reason);
        assertThat(seen).isEmpty();
    }

    @Test
    void aRedirectToAnotherHostIsFollowedWithoutAnyHeader() throws IOException {
        outputsOf(job("http", "connection", "api", "url", "moved", "header.X-Key", "k", "saveTo", "in/ré ply.json"));

        assertThat(seen)
                .extracting(it -> it.headers().containsKey("Authorization"))
                .containsExactly(true, true, false);
        assertThat(seen.get(2).port()).isEqualTo(other.getAddress().getPort());
        assertThat(seen.get(2).headers()).doesNotContainKeys("X-team", "X-key");
        assertThat(FileNames.resolve(work, "in/ré ply.json")).hasContent(reply);
        assertThat(failureOf(job("http", "connection", "api", "url", "moved", "body", "x")))
                .endsWith("answered 302.");
    }

    @Test
    void anUnexpectedStatusFailsWithTheReplyInTheLog() throws IOException {
        status = 404;
        reply = "no order for " + TOKEN;
        Attempt attempt = run(job("http", "connection", "api", "url", "x"));

        assertThat(resultOf(attempt).reason()).isEqualTo("GET " + urlOf(api) + "/v1/x answered 404.");
        assertThat(logOf(attempt)).contains("no order for ***").doesNotContain(TOKEN);
        assertThat(outputsOf(job("http", "url", urlOf(api), "expect", "2xx, 404")))
                .containsEntry("status", "404");
    }

    @Test
    void aReplyThatStallsEndsAtTheTimeout() {
        assertThat(failureOf(job("http", "url", urlOf(api) + "/stalls", "request.timeout", "1s")))
                .contains("gave no whole answer within 1.0 s");
    }

    @Test
    void aWaitIsMetOnceTheReplyHasItsText() throws IOException {
        JobSpec wait = job("wait.http", "http", urlOf(api), "contains", "done", "output.all", "body");
        assertThat(failureOf(wait)).endsWith("answered 200, but without 'done'.");

        reply = "all done";
        assertThat(outputsOf(wait)).containsEntry("all", "all done");
    }

    @Test
    void theTestOfAConnectionFailsIfItIsTurnedAwayOrNobodyListens() throws IOException {
        assertThat(outputsOf(testOf("api")).get("message")).endsWith("/v1/ answered 200.");
        status = 401;
        assertThat(failureOf(testOf("api"))).contains("does not accept the credentials");
        connect("api", "http", "url", "http://127.0.0.1:" + Loopback.freePort());
        assertThat(failureOf(testOf("api"))).endsWith("failed: nothing answers there.");
    }
}
