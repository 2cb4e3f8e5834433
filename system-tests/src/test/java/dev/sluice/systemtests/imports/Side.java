package dev.sluice.systemtests.imports;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.Grant;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Server;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;

/** One of the two servers of a move, as its admin sees it. */
record Side(String url, Api api) {
    private static final RestClient HTTP = RestClient.create();

    static Side of(Server server) {
        return new Side(server.url(), server.login());
    }

    JsonNode get(String uri, Object... variables) {
        return api.get(JsonNode.class, uri, variables);
    }

    void send(HttpMethod method, Object body, String uri, Object... variables) {
        HTTP.method(method)
                .uri(url + "/api/v1" + uri, variables)
                .headers(headers -> headers.setBearerAuth(api.token()))
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve()
                .toBodilessEntity();
    }

    void delete(String uri, Object... variables) {
        send(HttpMethod.DELETE, "", uri, variables);
    }

    List<String> projects(String text) {
        return get("/projects?limit=1000&text={text}", text)
                .path("items")
                .valueStream()
                .map(project -> project.path("name").asString())
                .toList();
    }

    void grant(Project project, Grant.Kind kind, String holder, Permission... permissions) {
        api.put(new Grant(kind, holder, List.of(permissions)), "/projects/" + project.name() + "/grants");
    }

    void override(Project project, String job, String command) {
        api.put(
                Map.of("properties", Map.of("type", "command", "command", command)),
                "/projects/" + project.name() + "/flows/job/override?flow=main&job=" + job);
    }

    /** The one that Azkaban's API shows. */
    void schedule(Project project, Map<String, String> timing) {
        Map<String, Object> run = Map.of("project", project.name(), "flow", "main", "overlap", "ALLOW");
        api.put(Map.of("name", "azkaban", "timing", timing, "run", run), "/schedules");
    }

    JsonNode schedules(Project project) {
        return get("/schedules?project={project}", project.name()).path("items");
    }

    JsonNode schedule(Project project) {
        return schedules(project).required(0);
    }

    void unschedule(Project project) {
        delete("/schedules/{id}", schedule(project).path("id").asLong());
    }

    /** Newest first. */
    List<JsonNode> runs(Project project) {
        return get("/runs?limit=1000&project={project}", project.name())
                .path("items")
                .valueStream()
                .toList();
    }

    String firstEventOf(Project project) {
        var request = HttpRequest.newBuilder(URI.create(url + "/api/v1/events?project=" + project.name()))
                .headers("Authorization", "Bearer " + api.token(), "Last-Event-ID", "0");
        try (Stream<String> lines = HttpClient.newHttpClient()
                .sendAsync(request.build(), BodyHandlers.ofLines())
                .join()
                .body()) {
            return lines.filter(line -> line.startsWith("data:")).findFirst().orElseThrow();
        }
    }

    /** What an import makes the same on both sides. */
    List<Object> state(Project project) {
        JsonNode view = get("/projects/{project}", project.name());
        var state = new ArrayList<Object>(List.of(view.path("grants"), view.path("proxyUsers")));
        state.add(get("/projects/{project}/versions/current", project.name()).at("/version/digest"));
        JsonNode graph = get("/projects/{project}/flows/graph?flow=main", project.name());
        state.addAll(List.of(graph.required("nodes"), graph.at("/flow/lock/locked")));
        state.add(get("/projects/{project}/flows/job?flow=main&job=sub:sum", project.name())
                .path("override"));
        schedules(project).forEach(it -> state.addAll(List.of(it.path("flow"), it.requiredAt("/next/due"))));
        for (JsonNode run : runs(project)) {
            state.addAll(List.of(run.path("flow"), run.path("status")));
            // Azkaban's API has nothing finer.
            Stream.of("submittedAt", "endedAt")
                    .forEach(time ->
                            state.add(Instant.parse(run.path(time).asString()).toEpochMilli()));
        }
        return state;
    }
}
