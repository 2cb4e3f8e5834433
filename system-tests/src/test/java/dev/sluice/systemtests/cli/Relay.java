package dev.sluice.systemtests.cli;

import static dev.sluice.systemtests.fixture.SharedServer.SERVER;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** The shared server at another address, where a test can see the requests and take the server away. */
final class Relay implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    final AtomicBoolean losesNextSubmitReply = new AtomicBoolean();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String target = SERVER.url();
    private HttpServer server;
    private int port;

    Relay() throws IOException {
        open();
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    void open() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", this::pass);
        server.start();
        port = server.getAddress().getPort();
    }

    void cut() {
        server.stop(0);
    }

    @Override
    public void close() {
        cut();
    }

    private void pass(HttpExchange exchange) throws IOException {
        String call = exchange.getRequestMethod() + " " + exchange.getRequestURI();
        requests.add(call);
        var request = HttpRequest.newBuilder(URI.create(target + exchange.getRequestURI()))
                .method(
                        exchange.getRequestMethod(),
                        BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
        for (String name : List.of("Authorization", "Content-Type", "Idempotency-Key")) {
            exchange.getRequestHeaders().getOrDefault(name, List.of()).forEach(value -> request.header(name, value));
        }
        HttpResponse<byte[]> reply =
                client.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
        if (call.equals("POST /api/v1/runs") && losesNextSubmitReply.getAndSet(false)) {
            throw new IOException("The reply is lost.");
        }
        exchange.sendResponseHeaders(reply.statusCode(), reply.body().length == 0 ? -1 : reply.body().length);
        try (exchange) {
            exchange.getResponseBody().write(reply.body());
        }
    }
}
