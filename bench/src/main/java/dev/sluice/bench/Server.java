package dev.sluice.bench;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.login.AccessToken;
import dev.sluice.contracts.login.Credentials;
import dev.sluice.contracts.login.RefreshRequest;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.engine.Status;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestClient;

/** The server under test. Closing deletes the projects that were deployed. */
final class Server implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final Duration POLL = Duration.ofMillis(100);

    private final URI url;
    private final Credentials credentials;
    private final RestClient anonymous;
    private final RestClient api;
    private final RefreshRequest refresh;
    private final List<String> projects = new CopyOnWriteArrayList<>();
    private final List<String> leftovers = new CopyOnWriteArrayList<>();
    private AccessToken login;

    Server(URI url, String user, String password) {
        this.url = url;
        credentials = new Credentials(user, password);
        anonymous = RestClient.builder()
                .baseUrl(url.resolve("/api/v1"))
                .requestFactory(new SimpleClientHttpRequestFactory())
                .build();
        login = logIn("/login", credentials);
        refresh = new RefreshRequest(login.refreshToken());
        api = anonymous
                .mutate()
                .requestInitializer(request -> request.getHeaders().setBearerAuth(token()))
                .build();
    }

    /** A measurement can outlast a token. */
    private synchronized String token() {
        if (login.expiresAt().minusSeconds(30).isBefore(Instant.now())) {
            login = logIn("/login/refresh", refresh);
        }
        return login.token();
    }

    private AccessToken logIn(String path, Object proof) {
        return anonymous.post().uri(path).body(proof).retrieve().requiredBody(AccessToken.class);
    }

    /** Spreads numbered flows over as many projects as it takes, and returns their names. */
    List<String> deploy(int flows, int perProject, IntFunction<String> yaml) {
        return IntStream.iterate(0, first -> first < flows, first -> first + perProject)
                .mapToObj(first -> deploy(IntStream.range(first, Math.min(flows, first + perProject))
                        .boxed()
                        .collect(Collectors.toMap(n -> "flow" + n, yaml::apply))))
                .toList();
    }

    /** Makes a project of these flows, given as YAML by name, and returns its name. */
    String deploy(Map<String, String> flows) {
        String project = createProject();
        upload(project, Zips.ofFlows(flows));
        return project;
    }

    /** Returns its name. */
    String createProject() {
        String project = "bench-" + UUID.randomUUID();
        api.post()
                .uri("/projects")
                .body(new NewProject(project, null))
                .retrieve()
                .toBodilessEntity();
        projects.add(project);
        return project;
    }

    void deleteProject(String project) {
        delete("/projects/{project}", project);
        projects.remove(project);
    }

    /** @param zip its bytes, or a {@code Resource} that streams them */
    void upload(String project, Object zip) {
        api.post()
                .uri("/projects/{project}/versions", project)
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .body(zip)
                .retrieve()
                .toBodilessEntity();
    }

    long submit(String project, String flow) {
        return post(RunView.class, RunRequest.of(project, flow), "/runs").id();
    }

    RunView run(long id) {
        return get(RunView.class, "/runs/{run}", id);
    }

    RunView awaitEnd(long id) throws InterruptedException {
        await("run " + id + " to end", () -> run(id).status().isFinal());
        return run(id);
    }

    RunView awaitSuccess(long id) throws InterruptedException {
        RunView run = awaitEnd(id);
        check(run.status() == Status.SUCCEEDED, "A run did not succeed: %s", run);
        return run;
    }

    void kill(long run) {
        post(RunView.class, Map.of(), "/runs/{run}/kill", run);
    }

    /** Logged in, and with paths below {@code /api/v1}. */
    RestClient api() {
        return api;
    }

    <T> T get(Class<T> type, String uri, Object... variables) {
        return api.get().uri(uri, variables).retrieve().requiredBody(type);
    }

    <T> T post(Class<T> type, Object body, String uri, Object... variables) {
        return api.post().uri(uri, variables).body(body).retrieve().requiredBody(type);
    }

    void put(Object body, String uri, Object... variables) {
        api.put().uri(uri, variables).body(body).retrieve().toBodilessEntity();
    }

    void putUntilClosed(Object body, String uri) {
        put(body, uri);
        deleteOnClosing(uri);
    }

    void deleteOnClosing(String uri) {
        leftovers.add(uri);
    }

    void delete(String uri, Object... variables) {
        api.delete().uri(uri, variables).retrieve().toBodilessEntity();
    }

    URI url() {
        return url;
    }

    Server as(String user, String password) {
        return new Server(url, user, password);
    }

    /** A new session of the same user. */
    Ajax ajax() {
        return new Ajax(url, credentials.username(), credentials.password());
    }

    /** The environment in which the CLI acts as the same user. */
    Map<String, String> cliVariables() {
        return Map.of("SLUICE_URL", url.toString(), "SLUICE_TOKEN", token());
    }

    /** For a client that holds no thread while it waits. */
    HttpRequest request(String path) {
        return HttpRequest.newBuilder(url.resolve("/api/v1" + path))
                .header("Authorization", "Bearer " + token())
                .build();
    }

    long countRuns(boolean unfinishedOnly) {
        return api.get()
                .uri(unfinishedOnly ? "/runs/count?unfinished=true" : "/runs/count")
                .retrieve()
                .requiredBody(RunCount.class)
                .count();
    }

    List<RunView> runs(String project) {
        return all("/runs?project=" + project, new ParameterizedTypeReference<Page<RunView>>() {});
    }

    List<ScheduleView> activeSchedules(String project) {
        return all(
                "/schedules?status=ACTIVE&project=" + project, new ParameterizedTypeReference<Page<ScheduleView>>() {});
    }

    String log(long run, String job) {
        return api.get()
                .uri("/runs/{run}/log?job={job}", run, job)
                .retrieve()
                .requiredBody(LogRange.class)
                .text();
    }

    private <T> List<T> all(String query, ParameterizedTypeReference<Page<T>> type) {
        var items = new ArrayList<T>();
        for (String cursor = ""; cursor != null; ) {
            Page<T> page = api.get()
                    .uri(query + "&limit=1000&cursor={cursor}", cursor)
                    .retrieve()
                    .requiredBody(type);
            items.addAll(page.items());
            cursor = page.next();
        }
        return items;
    }

    /** Without a call, so as not to disturb the server. */
    static void sleepUntil(Instant time) throws InterruptedException {
        Thread.sleep(Math.max(0, Duration.between(Instant.now(), time).toMillis()));
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            check(Instant.now().isBefore(deadline), "Gave up waiting for %s.", what);
            Thread.sleep(POLL.toMillis());
        }
    }

    static void check(boolean holds, String otherwise, Object value) {
        if (!holds) {
            throw new IllegalStateException(otherwise.formatted(value));
        }
    }

    @Override
    public void close() {
        projects.forEach(this::deleteProject);
        leftovers.forEach(this::delete);
    }
}
