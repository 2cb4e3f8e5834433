package dev.sluice.systemtests.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.fixture.Server;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.http.HttpEntity;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.web.client.RestClient;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One person's way into both APIs. It logs in when it first has to, and hands back any reply as it is. */
final class Client {

    /** Not the shared server: these tests change its settings, and need it to themselves. */
    static final String URL = Server.untilExit("", "--trust-all-users").url();

    static final Client ADMIN = new Client("admin");

    private static final RestClient HTTP = RestClient.builder()
            .requestFactory(new JdkClientHttpRequestFactory(
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()))
            .build();

    /** @param notices the cookies in which Azkaban's redirects tell of their outcome */
    record Reply(int status, String body, List<String> notices) {

        JsonNode ok() {
            assertThat(status).as(body).isBetween(200, 299);
            return JsonMapper.shared().readTree(body);
        }

        String text() {
            return body + String.join("\n", notices);
        }
    }

    private final String name;
    private String token;
    private String session;

    /** @param name null for someone who does not log in */
    Client(String name) {
        this.name = name;
    }

    static Client newUser(String name, String... roles) {
        ADMIN.call("POST", "/users", Map.of("name", name, "password", Server.PASSWORD, "roles", List.of(roles)))
                .ok();
        return new Client(name);
    }

    String name() {
        return name;
    }

    /** The same person, through an API token. */
    Client withToken(String apiToken) {
        var client = new Client(name);
        client.token = apiToken;
        return client;
    }

    void forgetLogin() {
        token = null;
        session = null;
    }

    Reply get(String target) {
        return call("GET", target, "");
    }

    /** Opens a stream, and hangs up once its head has come. */
    Reply knock(String target) {
        return HTTP.get()
                .uri(URI.create(URL + "/api/v1" + target))
                .headers(this::authorize)
                .exchange(
                        (sent, reply) -> {
                            reply.getBody().close();
                            return new Reply(reply.getStatusCode().value(), "", List.of());
                        },
                        false);
    }

    /** @param body text or bytes as they are; anything else as JSON */
    Reply call(String method, String target, Object body) {
        byte[] bytes = body instanceof byte[] raw
                ? raw
                : (body instanceof String text ? text : JsonMapper.shared().writeValueAsString(body)).getBytes(UTF_8);
        return send(method, "/api/v1" + target, request -> {
            request.headers(this::authorize);
            if (bytes.length > 0) {
                boolean isJson = bytes[0] == '{' || bytes[0] == '[';
                request.contentType(isJson ? MediaType.APPLICATION_JSON : MediaType.APPLICATION_OCTET_STREAM)
                        .body(bytes);
            }
        });
    }

    /** A call of Azkaban's API. A POST carries the query in its body. */
    Reply ajax(String method, String target) {
        String path = StringUtils.substringBefore(target, '?');
        String query = UriUtils.encodeQuery(StringUtils.substringAfter(target, '?'), UTF_8) + sessionParameter();
        return method.equals("GET") ? send(method, path + "?" + query, request -> {}) : form(path, query);
    }

    /** Azkaban's upload, which carries the query in parts. */
    Reply upload(String target, byte[] zip) {
        var parts = new LinkedMultiValueMap<String, Object>();
        for (String pair : StringUtils.split(StringUtils.substringAfter(target, '?') + sessionParameter(), '&')) {
            parts.add(StringUtils.substringBefore(pair, '='), StringUtils.substringAfter(pair, '='));
        }
        var file = new HttpHeaders();
        file.setContentDispositionFormData("file", "project.zip");
        file.setContentType(MediaType.APPLICATION_OCTET_STREAM);
        parts.add("file", new HttpEntity<>(new ByteArrayResource(zip), file));
        return send("POST", StringUtils.substringBefore(target, '?'), request -> request.body(parts));
    }

    String token() {
        if (token == null) {
            token = logIn().path("token").asString();
        }
        return token;
    }

    JsonNode logIn() {
        return new Client(null)
                .call("POST", "/login", Map.of("username", name, "password", Server.PASSWORD))
                .ok();
    }

    private void authorize(HttpHeaders headers) {
        if (name != null) {
            headers.setBearerAuth(token());
        }
    }

    private String sessionParameter() {
        if (name != null && session == null) {
            session = form("/", "action=login&username=%s&password=%s".formatted(name, Server.PASSWORD))
                    .ok()
                    .path("session.id")
                    .asString();
        }
        return name == null ? "" : "&session.id=" + session;
    }

    private static Reply form(String path, String fields) {
        return send(
                "POST",
                path,
                request -> request.contentType(MediaType.APPLICATION_FORM_URLENCODED)
                        .body(fields));
    }

    private static Reply send(String method, String target, Consumer<RestClient.RequestBodySpec> rest) {
        var request = HTTP.method(HttpMethod.valueOf(method)).uri(URI.create(URL + target));
        rest.accept(request);
        return request.exchange((sent, reply) -> new Reply(
                reply.getStatusCode().value(),
                new String(reply.getBody().readAllBytes(), UTF_8),
                reply.getHeaders().getOrEmpty(HttpHeaders.SET_COOKIE)));
    }
}
