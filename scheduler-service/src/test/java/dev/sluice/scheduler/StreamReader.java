package dev.sluice.scheduler;

import dev.sluice.contracts.event.RunEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.json.JsonMapper;

/** Reads {@code /api/v1/events} as a browser would. */
final class StreamReader implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final HttpResponse<InputStream> reply;
    private final Queue<String> data = new ConcurrentLinkedQueue<>();
    volatile String lastId = "";
    volatile boolean ended;

    /** Connects, but reads nothing yet. */
    StreamReader(Scheduler from, String token, String query, String lastEventId) {
        var request = HttpRequest.newBuilder(URI.create(from.url() + "/api/v1/events" + query))
                .headers("Authorization", "Bearer " + token, "Accept", "text/event-stream")
                .header("Last-Event-ID", lastEventId)
                .build();
        reply = HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream())
                .join();
    }

    StreamReader read() {
        var thread = new Thread(() -> {
            try (var lines = new BufferedReader(new InputStreamReader(reply.body(), StandardCharsets.UTF_8))) {
                lines.lines().forEach(this::take);
            } catch (IOException | UncheckedIOException closed) {
                // By the test.
            }
            ended = true;
        });
        thread.setDaemon(true);
        thread.start();
        return this;
    }

    private void take(String line) {
        if (line.startsWith("id: ")) {
            lastId = line.substring(4);
        } else if (line.startsWith("data: ")) {
            data.add(line.substring(6));
        }
    }

    int status() {
        return reply.statusCode();
    }

    List<String> data() {
        return List.copyOf(data);
    }

    List<RunEvent.RunChange> changes() {
        return data.stream().map(StreamReader::changeIn).toList();
    }

    static RunEvent.RunChange changeIn(String event) {
        return JsonMapper.shared().readValue(event, RunEvent.class).data();
    }

    @Override
    public void close() throws IOException {
        reply.body().close();
    }
}
