package dev.sluice.platform.sample;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.embedded.Loopback;
import dev.sluice.platform.launch.ServiceLauncher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A running {@link SampleService}, and plain HTTP calls to it. */
public record Sample(ConfigurableApplicationContext context, String url) implements AutoCloseable {
    public static final String ADMIN = token("ana", Permission.ADMIN);

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, HttpHeaders headers, String body) {
        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        public String contentType() {
            return header("Content-Type");
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        /** Status, code and detail, provided that the reply has the media type of a problem. */
        public String problem() {
            return contentType().startsWith("application/problem+json")
                    ? "%d %s: %s"
                            .formatted(
                                    status,
                                    json().path("code").asString(),
                                    json().path("detail").asString())
                    : "not a problem: " + this;
        }
    }

    /** One for all tests. It is its own gateway and scheduler. */
    public static Sample shared() {
        return Shared.SAMPLE;
    }

    public static Sample start(int port, Map<String, ?> overrides) {
        String url = urlOf(port);
        var settings = new HashMap<String, Object>(Map.of(
                "server.port", port,
                "sluice.service-secret", "the secret that the samples share",
                "sluice.services.gateway", url,
                "sluice.services.scheduler", url));
        settings.putAll(overrides);
        return new Sample(ServiceLauncher.start(SampleService.class, settings), url);
    }

    public static String urlOf(int port) {
        return "http://" + Loopback.HOST + ":" + port;
    }

    public static String token(String user, Permission... global) {
        return SampleService.SIGNER
                .issue(Identity.of(user, global), Instant.now().plusSeconds(3600))
                .getTokenValue();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public Reply get(String path, @Nullable String token) {
        return send(HttpRequest.newBuilder(URI.create(url + path)), token);
    }

    public Reply post(String path, String token, String json) {
        return send(
                HttpRequest.newBuilder(URI.create(url + path))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json)),
                token);
    }

    private static Reply send(HttpRequest.Builder request, @Nullable String token) {
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            var reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(reply.statusCode(), reply.headers(), reply.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        context.close();
    }

    private static final class Shared {
        static final Sample SAMPLE = start(Loopback.freePort(), Map.of());
    }
}
