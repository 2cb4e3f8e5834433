package dev.sluice.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.contracts.execution.AttemptSecrets;
import dev.sluice.platform.security.AttemptTokens;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.json.JsonMapper;

/** Serves the versions of one project, as the project service does to executors. */
final class ProjectServiceDouble {
    record Version(int number, String digest) {}

    static final String EXPIRED = "expired";

    final Map<String, String> secrets = new ConcurrentHashMap<>();
    final List<AttemptSecrets.Request> secretRequests = new CopyOnWriteArrayList<>();
    final AtomicInteger expiredCalls = new AtomicInteger();
    final Map<Integer, byte[]> archives = new ConcurrentHashMap<>();
    final Set<Integer> unavailable = ConcurrentHashMap.newKeySet();
    final Set<Integer> cutShortOnce = ConcurrentHashMap.newKeySet();
    final List<Integer> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger numbers = new AtomicInteger();
    private final HttpServer server;

    ProjectServiceDouble() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(AttemptTokens.PATH + "/archive", this::serve);
        server.createContext(AttemptTokens.PATH + "/secrets", this::serveSecrets);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    Version upload(Map<String, String> files) throws IOException, NoSuchAlgorithmException {
        int number = numbers.incrementAndGet();
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setComment("version " + number);
            for (var file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue().getBytes(UTF_8));
            }
        }
        archives.put(number, bytes.toByteArray());
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes.toByteArray());
        return new Version(number, HexFormat.of().formatHex(digest));
    }

    long requestsFor(Version version) {
        return requests.stream().filter(number -> number == version.number()).count();
    }

    private void serve(HttpExchange exchange) throws IOException {
        if (tokenOf(exchange).equals(EXPIRED)) {
            refuseExpired(exchange);
            return;
        }
        int number = Integer.parseInt(tokenOf(exchange));
        requests.add(number);
        byte[] archive = archives.get(number);
        try (exchange) {
            if (unavailable.contains(number)) {
                refuse(exchange, 503, "UNAVAILABLE");
            } else if (archive == null) {
                refuse(exchange, 404, "VERSION_NOT_FOUND");
            } else {
                exchange.getResponseHeaders().set("Content-Type", "application/zip");
                exchange.sendResponseHeaders(200, archive.length);
                exchange.getResponseBody().write(archive, 0, archive.length / (cutShortOnce.remove(number) ? 2 : 1));
                exchange.getResponseBody().flush();
            }
        }
    }

    private void serveSecrets(HttpExchange exchange) throws IOException {
        if (tokenOf(exchange).equals(EXPIRED)) {
            refuseExpired(exchange);
            return;
        }
        try (exchange) {
            var request = JsonMapper.shared().readValue(exchange.getRequestBody(), AttemptSecrets.Request.class);
            secretRequests.add(request);
            if (request.secrets().contains("UNDER_A_LOST_KEY")) {
                refuse(exchange, 409, "CONFLICT");
                return;
            }
            var found = new HashMap<>(secrets);
            found.keySet().retainAll(request.secrets());
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            JsonMapper.shared().writeValue(exchange.getResponseBody(), new AttemptSecrets(found, Map.of()));
        }
    }

    private void refuseExpired(HttpExchange exchange) throws IOException {
        try (exchange) {
            expiredCalls.incrementAndGet();
            refuse(exchange, 401, "UNAUTHENTICATED");
        }
    }

    private static String tokenOf(HttpExchange exchange) {
        return StringUtils.substringBetween(exchange.getRequestHeaders().getFirst("Authorization"), "Bearer ", "~");
    }

    private static void refuse(HttpExchange exchange, int status, String code) throws IOException {
        byte[] body = "{\"status\":%d,\"code\":\"%s\",\"detail\":\"No.\"}"
                .formatted(status, code)
                .getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/problem+json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
