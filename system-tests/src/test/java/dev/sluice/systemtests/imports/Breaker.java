package dev.sluice.systemtests.imports;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;

/** Stands before a server, and goes dead once a number of writes have reached it. The last one's reply is lost. */
final class Breaker implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final HttpServer front;
    private final String behind;
    private volatile int writesLeft;

    Breaker(String behind, int writes) throws IOException {
        this.behind = behind;
        this.writesLeft = writes;
        this.front = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        front.createContext("/", this::pass);
        front.start();
    }

    String url() {
        return "http://127.0.0.1:" + front.getAddress().getPort();
    }

    boolean hasBroken() {
        return writesLeft == 0;
    }

    @Override
    public void close() {
        front.stop(0);
    }

    private synchronized void pass(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (hasBroken()) {
                return;
            }
            var request = HttpRequest.newBuilder(URI.create(behind + exchange.getRequestURI()))
                    .method(
                            exchange.getRequestMethod(),
                            BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
            for (String name : List.of("Authorization", "Content-Type")) {
                exchange.getRequestHeaders().getOrDefault(name, List.of()).forEach(it -> request.header(name, it));
            }
            var reply =
                    HTTP.sendAsync(request.build(), BodyHandlers.ofByteArray()).join();
            if (!exchange.getRequestMethod().equals("GET")) {
                writesLeft = writesLeft - 1;
            }
            if (!hasBroken()) {
                // A new connection for each, since this server's small writes are slow on a used one.
                exchange.getResponseHeaders().set("Connection", "close");
                exchange.sendResponseHeaders(reply.statusCode(), reply.body().length == 0 ? -1 : reply.body().length);
                exchange.getResponseBody().write(reply.body());
            }
        }
    }
}
