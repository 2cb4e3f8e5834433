package dev.sluice.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.platform.testing.TestLogin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls below one URL with one token. Paths are templates, whose variables are encoded in full. */
public record Api(String base, String token) {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Api at(String path) {
        return new Api(base + path, token);
    }

    public Api withToken(String other) {
        return new Api(base, other);
    }

    public Api as(Identity user) {
        return withToken(TestLogin.token(user));
    }

    public Reply get(String path, Object... variables) {
        return send("GET", "application/json", BodyPublishers.noBody(), path, variables);
    }

    public Reply delete(String path, Object... variables) {
        return send("DELETE", "application/json", BodyPublishers.noBody(), path, variables);
    }

    public Reply post(Object body, String path, Object... variables) {
        return send("POST", "application/json", json(body), path, variables);
    }

    public Reply put(Object body, String path, Object... variables) {
        return send("PUT", "application/json", json(body), path, variables);
    }

    public Reply send(String method, String contentType, BodyPublisher body, String path, Object... variables) {
        URI uri = UriComponentsBuilder.fromUriString(base + path).build(variables);
        HttpRequest request = HttpRequest.newBuilder(uri)
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", contentType)
                .method(method, body)
                .build();
        try {
            return new Reply(HTTP.send(request, BodyHandlers.ofByteArray()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static BodyPublisher json(Object body) {
        return body == null ? BodyPublishers.noBody() : BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body));
    }

    public record Reply(HttpResponse<byte[]> response) {
        public int status() {
            return response.statusCode();
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse(null);
        }

        /** The body of a reply that has to be a success. */
        public byte[] ok() {
            assertThat(status()).as(this::text).isBetween(200, 299);
            return response.body();
        }

        public <T> T as(Class<T> type) {
            return JSON.readValue(ok(), type);
        }

        public <T> List<T> asListOf(Class<T> type) {
            return JSON.readValue(ok(), JSON.getTypeFactory().constructCollectionType(List.class, type));
        }

        public <T> Page<T> asPageOf(Class<T> type) {
            return JSON.readValue(ok(), JSON.getTypeFactory().constructParametricType(Page.class, type));
        }

        public JsonNode json() {
            return JSON.readTree(response.body());
        }

        /** The detail of a reply that has to be this error. */
        public String refused(ErrorCode code) {
            assertThat(status()).as(this::text).isEqualTo(code.httpStatus());
            assertThat(json().path("code").asString()).isEqualTo(code.name());
            return json().path("detail").asString();
        }

        private String text() {
            return new String(response.body(), StandardCharsets.UTF_8);
        }
    }
}
