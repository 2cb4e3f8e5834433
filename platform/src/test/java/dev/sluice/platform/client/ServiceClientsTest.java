package dev.sluice.platform.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.embedded.Loopback;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.sample.Sample;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.client.ResourceAccessException;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;

class ServiceClientsTest {
    private final Sample service = Sample.shared();
    private final ServiceClients clients = service.bean(ServiceClients.class);
    private final ServiceClient scheduler = clients.to(Service.SCHEDULER);
    private final List<HttpServer> servers = new ArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void aCallIsMadeAsTheServiceOrAsTheCallingUser() {
        assertThat(get(scheduler.asService(), "/internal/v1/me")).isEqualTo("sample-service");
        assertThat(service.get("/api/v1/relayed/me", Sample.ADMIN).body()).isEqualTo("ana");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a b", "100%", "%41", "a;b=c", "a+b", "日终 é🍵", "a/b", "a\\b", "a&b?c#d", "{x}", "a,b.json"})
    void namesSurvivePathsAndQueries(String name) {
        String[] seen = scheduler
                .asUser(Sample.ADMIN)
                .get()
                .uri("/api/v1/names/{name}?job={job}", name, name)
                .retrieve()
                .body(String[].class);

        assertThat(seen).containsExactly(name, name);
        assertThat(service.get("/api/v1/relayed/names?name=" + URLEncoder.encode(name, UTF_8), Sample.ADMIN)
                        .json())
                .extracting(JsonNode::asString)
                .containsExactly(name, name);
    }

    @Test
    void anErrorReplyBecomesTheExceptionThatCausedIt() {
        ApiException refusal = refusalOf(() -> get(scheduler.asUser(Sample.ADMIN), "/api/v1/refusal"));

        assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID_PROJECT);
        assertThat(refusal.detail()).isEqualTo("Two faults.");
        assertThat(refusal.properties()).isEqualTo(Map.of("problems", List.of("one", "two")));
    }

    @Test
    void errorRepliesNeverOpenTheBreaker() throws IOException {
        int port = Loopback.freePort();
        serve(port, exchange -> {
            exchange.sendResponseHeaders(502, -1);
            exchange.close();
        });
        RestClient proxied = clients.at(Service.LOG, Sample.urlOf(port)).asService();

        for (int call = 0; call < 20; call++) {
            assertThat(refusalOf(() -> get(proxied, "/")).detail())
                    .isEqualTo("The log service answered 502 Bad Gateway.");
        }
    }

    @Test
    void bodiesStreamBothWays() {
        var block = new byte[1 << 20];
        Long sent = scheduler
                .asService()
                .post()
                .uri("/internal/v1/bytes")
                .body(out -> {
                    for (int i = 0; i < 64; i++) {
                        out.write(block);
                    }
                })
                .retrieve()
                .body(Long.class);

        assertThat(sent).isEqualTo(64 << 20);
        assertThat(download("/internal/v1/bytes?mebibytes=64")).isEqualTo(64 << 20);
    }

    @Test
    void halfADownloadDoesNotPassForAWholeOne() {
        assertThatExceptionOfType(ResourceAccessException.class)
                .isThrownBy(() -> download("/internal/v1/bytes?mebibytes=1&fail=true"));
    }

    @Test
    void aCommandGoesToTheInstanceThatCanBeReached() {
        String urls = Sample.urlOf(Loopback.freePort()) + ", " + service.url() + "/";
        try (var caller = Sample.start(Loopback.freePort(), Map.of("sluice.services.project", urls))) {
            RestClient projects =
                    caller.bean(ServiceClients.class).to(Service.PROJECT).asService();

            assertThat(projects.post()
                            .uri("/internal/v1/bytes")
                            .body(new byte[7])
                            .retrieve()
                            .body(Long.class))
                    .isEqualTo(7);
        }
    }

    @Test
    void onlyAReadIsRepeatedWhenItsReplyIsLost() throws IOException {
        int port = Loopback.freePort();
        var received = new CopyOnWriteArrayList<String>();
        serve(port, exchange -> {
            received.add(exchange.getRequestMethod());
            exchange.close();
        });
        RestClient mute = clients.at(Service.SCHEDULER, Sample.urlOf(port)).asService();

        assertThat(refusalOf(() -> mute.post().uri("/").retrieve().toBodilessEntity())
                        .detail())
                .contains("may or may not");
        assertThat(refusalOf(() -> get(mute, "/")).code()).isEqualTo(ErrorCode.UNAVAILABLE);
        assertThat(received).containsExactly("POST", "GET", "GET");
    }

    @Test
    void aServiceThatIsDownIsNamedAndIsCalledAgainOnceItIsBack() throws IOException {
        int port = Loopback.freePort();
        RestClient logs = clients.at(Service.LOG, Sample.urlOf(port)).asService();
        for (int call = 0; call < 20; call++) {
            ApiException refusal = refusalOf(() -> get(logs, "/"));
            assertThat(refusal.code()).isEqualTo(ErrorCode.UNAVAILABLE);
            assertThat(refusal.detail()).startsWith("The log service cannot be reached");
        }

        serve(port, exchange -> {
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write('y');
            exchange.close();
        });

        await().ignoreExceptions().until(() -> "y".equals(get(logs, "/")));
    }

    @Test
    void callsLeaveAFrozenInstanceForItsTwinWhileASlowOneIsWaitedFor() throws Exception {
        int slowPort = Loopback.freePort();
        var frozenCallsEnded = new CompletableFuture<Void>();
        serve(slowPort, exchange -> {
            frozenCallsEnded.join();
            exchange.sendResponseHeaders(204, -1);
        });
        // Nobody accepts, so the kernel takes connections and nothing answers.
        try (var frozen = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                var caller = Sample.start(
                        Loopback.freePort(),
                        Map.of("sluice.services.project", Sample.urlOf(frozen.getLocalPort()) + "," + service.url()))) {
            ServiceClients its = caller.bean(ServiceClients.class);
            RestClient alone =
                    its.at(Service.PROJECT, Sample.urlOf(frozen.getLocalPort())).asService();
            var slow = inAThread(() -> its.at(Service.PROJECT, Sample.urlOf(slowPort))
                    .asService()
                    .post()
                    .uri("/")
                    .retrieve()
                    .toBodilessEntity());
            var write = inAThread(() -> refusalOf(() ->
                    alone.post().uri("/").body(new byte[32 << 20]).retrieve().toBodilessEntity()));

            assertThat(get(its.to(Service.PROJECT).asService(), "/internal/v1/me"))
                    .isEqualTo("sample-service");
            assertThat(write.get().detail()).contains("may or may not");
            assertThat(refusalOf(() -> alone.post().uri("/").retrieve().toBodilessEntity())
                            .detail())
                    .startsWith("The project service cannot be reached");
            frozenCallsEnded.complete(null);
            assertThat(slow.get().getStatusCode().value()).isEqualTo(204);
        }
    }

    private static <T> CompletableFuture<T> inAThread(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, job -> new Thread(job).start());
    }

    @Test
    void aMissingAddressNamesItsSetting() {
        assertThat(refusalOf(() -> get(clients.to(Service.LOG).asService(), "/"))
                        .detail())
                .contains("sluice.services.log");
    }

    private long download(String path) {
        return scheduler
                .asService()
                .get()
                .uri(path)
                .exchange((request, reply) -> reply.getBody().transferTo(OutputStream.nullOutputStream()));
    }

    private void serve(int port, HttpHandler handler) throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", handler);
        server.setExecutor(job -> new Thread(job).start());
        server.start();
        servers.add(server);
    }

    private static String get(RestClient client, String path) {
        return client.get().uri(path).retrieve().body(String.class);
    }

    private static ApiException refusalOf(ThrowingCallable call) {
        return assertThatExceptionOfType(ApiException.class).isThrownBy(call).actual();
    }
}
