package dev.sluice.standalone.server;

import dev.sluice.contracts.capacity.PoolRequest;
import dev.sluice.contracts.capacity.PoolView;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.project.Archive;
import dev.sluice.flow.project.Limits;
import dev.sluice.standalone.installation.Http;
import dev.sluice.standalone.installation.Polling;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** Uploads the example projects and runs one, through the same API as any other client. */
final class Demo {
    private static final RunRequest HELLO = RunRequest.of("hello", "hello");
    private static final String POOL = "/pools/warehouse";
    private static final Duration RUN_PATIENCE = Duration.ofMinutes(1);

    private final RestClient api;
    private final PrintWriter out;

    Demo(String url, String token, PrintWriter out) {
        this.api = Http.client(url + "/api/v1")
                .defaultHeader(HttpHeaders.AUTHORIZATION, "Bearer " + token)
                .build();
        this.out = out;
    }

    /** A demo that fails says so, and leaves the server running. */
    void run(Path examples) {
        try {
            addPool();
            var names = new ArrayList<String>();
            for (Path project : projectsIn(examples)) {
                String name = project.getFileName().toString();
                upload(name, pack(project));
                names.add(name);
            }
            out.println("Example projects: " + String.join(", ", names));
            runHello();
        } catch (IOException | RestClientException e) {
            out.println("The demo failed: " + e.getMessage());
        }
        out.println();
    }

    /** One that is there already keeps its size. */
    private void addPool() {
        try {
            get(PoolView.class, POOL);
        } catch (HttpClientErrorException.NotFound missing) {
            api.put()
                    .uri(POOL)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(new PoolRequest(2, false, "For the example daily-orders"))
                    .retrieve()
                    .toBodilessEntity();
        }
    }

    /** Beside the projects there may be examples of another kind, such as a plug-in's sources. */
    private static List<Path> projectsIn(Path examples) throws IOException {
        try (var files = Files.walk(examples, 2)) {
            return files.filter(file -> FilenameUtils.isExtension(file.toString(), "job", "flow"))
                    .map(Path::getParent)
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    private static byte[] pack(Path project) throws IOException {
        Path zip = Files.createTempFile("sluice-example", ".zip");
        try (var archive = Archive.open(project, Limits.DEFAULTS)) {
            archive.packTo(zip);
            return Files.readAllBytes(zip);
        } finally {
            Files.delete(zip);
        }
    }

    private void upload(String project, byte[] zip) {
        if (isCurrent(project, zip)) {
            return;
        }
        api.post()
                .uri("/projects")
                .contentType(MediaType.APPLICATION_JSON)
                .body(new NewProject(project, "An example that comes with Sluice"))
                .retrieve()
                .onStatus(status -> status.value() == 409, (request, exists) -> {})
                .toBodilessEntity();
        api.post()
                .uri("/projects/{project}/versions?fileName={project}.zip", project, project)
                .body(zip)
                .retrieve()
                .toBodilessEntity();
    }

    private boolean isCurrent(String project, byte[] zip) {
        try {
            return get(VersionReport.class, "/projects/{project}/versions/current", project)
                    .version()
                    .digest()
                    .equals(DigestUtils.sha256Hex(zip));
        } catch (HttpClientErrorException.NotFound neverUploaded) {
            return false;
        }
    }

    private void runHello() {
        long id = api.post()
                .uri("/runs")
                .contentType(MediaType.APPLICATION_JSON)
                .body(HELLO)
                .retrieve()
                .requiredBody(RunView.class)
                .id();
        Polling.until(
                RUN_PATIENCE,
                () -> get(RunView.class, "/runs/{id}", id).status().isFinal());

        RunView run = get(RunView.class, "/runs/{id}", id);
        out.printf("Run %s of %s/%s: %s%n", id, run.project(), run.flow(), run.status());
        for (NodeView node : get(NodeView[].class, "/runs/{id}/nodes", id)) {
            out.printf("  %-16s %s%n", node.path(), node.status());
        }
    }

    private <T> T get(Class<T> type, String uri, Object... variables) {
        return api.get().uri(uri, variables).retrieve().requiredBody(type);
    }
}
