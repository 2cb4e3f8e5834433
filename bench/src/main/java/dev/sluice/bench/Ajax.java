package dev.sluice.bench;

import java.net.URI;
import java.util.Map;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A session with Azkaban's API. A reply that holds an error is thrown, whatever its status. */
final class Ajax {
    private final RestClient http;
    private final String session;

    Ajax(URI url, String user, String password) {
        http = RestClient.builder()
                .baseUrl(url)
                .requestFactory(new SimpleClientHttpRequestFactory())
                .build();
        var login = Map.of("action", "login", "username", user, "password", password);
        session = post("/", MediaType.APPLICATION_FORM_URLENCODED, MultiValueMap.fromSingleValue(login))
                .required("session.id")
                .asString();
    }

    /** @param uri with a query */
    JsonNode call(String uri, Object... variables) {
        return checked(http.get().uri(uri + "&session.id=" + session, variables));
    }

    long execute(String project, String flow) {
        return call("/executor?ajax=executeFlow&concurrentOption=ignore&project={project}&flow={flow}", project, flow)
                .required("execid")
                .asLong();
    }

    JsonNode upload(String project, byte[] zip) {
        var parts = new LinkedMultiValueMap<String, Object>();
        parts.setAll(Map.of("session.id", session, "ajax", "upload", "project", project));
        parts.add("file", new ByteArrayResource(zip) {
            @Override
            public String getFilename() {
                return "project.zip";
            }
        });
        return post("/manager", MediaType.MULTIPART_FORM_DATA, parts);
    }

    void logOut() {
        http.get().uri("/index?logout=true&session.id=" + session).retrieve().toBodilessEntity();
    }

    private JsonNode post(String path, MediaType type, Object body) {
        return checked(http.post().uri(path).contentType(type).body(body));
    }

    private static JsonNode checked(RestClient.RequestHeadersSpec<?> request) {
        JsonNode reply = JsonMapper.shared().readTree(request.retrieve().requiredBody(byte[].class));
        Server.check(!reply.has("error") && !reply.path("status").asString("").equals("error"), "Refused: %s", reply);
        return reply;
    }
}
