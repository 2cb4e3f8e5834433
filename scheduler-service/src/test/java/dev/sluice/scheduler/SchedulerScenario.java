package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.catalog.OsAccess;
import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.catalog.Receipt;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.project.Limits;
import dev.sluice.flow.project.ProjectLoader;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.rows.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

/** Each test has a project with the flow {@code main} and an executor of its own, to which its runs are tied. */
abstract class SchedulerScenario {
    static final Scheduler SCHEDULER = new Scheduler();
    static final String CHAIN = """
            nodes:
              - {name: a, type: command, config: {command: 'true'}}
              - {name: b, type: command, dependsOn: [a], config: {command: 'true'}}
            """;

    private static final AtomicLong ids = new AtomicLong();

    final long projectId = ids.incrementAndGet();
    final String project = "Project" + projectId;
    final Map<String, String> locks = new HashMap<>();
    List<Grant> grants = List.of();
    ProjectState.Values values;
    List<ProjectState.JobOverride> overrides = List.of();
    Scheduler scheduler = SCHEDULER;
    PlayedExecutor executor;
    long executorId;
    Receipt receipt;

    @TempDir
    Path folder;

    private int version;
    private long revision;

    OsAccess osAccess = OsAccess.NONE;

    @BeforeEach
    void startExecutor() {
        executor = new PlayedExecutor(SCHEDULER.bean(Messages.class));
        executorId = eventually().until(this::executorView, Objects::nonNull).id();
    }

    @AfterEach
    void stopExecutor() {
        executor.close();
        Scheduler.CLOCK.reset();
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofSeconds(30)).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }

    /** Moves the schedulers' clock, and returns once the leader has had a turn at that time and hears the executor. */
    void setTime(Instant time) {
        Scheduler.CLOCK.set(time);
        awaitLeader();
    }

    /** The leader drops all that it has in memory, and the next one takes over at the given time. */
    void restartAt(Instant time) {
        restartAt(time, () -> {});
    }

    void restartAt(Instant time, Runnable whileNoneLeads) {
        Rows rows = SCHEDULER.bean(Rows.class);
        rows.update("update leader set epoch = epoch + 1, url = '', expires_at = 'infinity'");
        eventually().until(() -> !SCHEDULER.isLeading());
        Scheduler.CLOCK.set(time);
        whileNoneLeads.run();
        rows.update("update leader set expires_at = 'epoch'");
        eventually().until(SCHEDULER::isLeading);
        awaitLeader();
    }

    private void awaitLeader() {
        eventually().until(() -> executorView().active());
    }

    ExecutorView executorView() {
        return List.of(get("/api/v1/executors", ExecutorView[].class)).stream()
                .filter(view -> view.host().equals(executor.name))
                .findFirst()
                .orElse(null);
    }

    void upload(String flow) {
        try {
            Files.writeString(folder.resolve("main.flow"), flow);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        uploadFolder();
    }

    void uploadFolder() {
        try {
            var loaded = new ProjectLoader(Set.of("command", "noop"), Limits.DEFAULTS).load(folder);
            assertThat(loaded.errors()).isEmpty();
            put("/internal/v1/projects/" + projectId + "/plans/" + ++version, loaded.plan())
                    .toBodilessEntity();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        overrides = List.of();
        deliver(++revision, false);
    }

    /** In place of all other grants. */
    void grant(String user, Permission... permissions) {
        grants = List.of(new Grant(Grant.Kind.USER, user, List.of(permissions)));
        deliver();
    }

    void deliver() {
        deliver(++revision, false);
    }

    void deliver(long asRevision, boolean deleted) {
        var current = new ProjectState.Version(version, "digest" + version, "ana", Instant.EPOCH);
        receipt = put(
                        "/internal/v1/projects/" + projectId,
                        new ProjectState(
                                projectId,
                                asRevision,
                                project,
                                deleted,
                                current,
                                overrides,
                                locks,
                                grants,
                                osAccess,
                                values))
                .body(Receipt.class);
    }

    private RestClient.ResponseSpec put(String path, Object body) {
        return scheduler
                .internal()
                .put()
                .uri(path)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve();
    }

    Map<String, Object> request(Map<String, ?> options) {
        var request = new HashMap<String, Object>(Map.of("project", project, "flow", "main"));
        request.putAll(options);
        var parameters = new HashMap<Object, Object>(Map.of("useExecutor", "" + executorId));
        if (options.get("parameters") instanceof Map<?, ?> given) {
            parameters.putAll(given);
        }
        request.put("parameters", parameters);
        return request;
    }

    long submit() {
        return submit(Map.of()).id();
    }

    RunView submit(Map<String, ?> options) {
        return post("/api/v1/runs", request(options));
    }

    RunView post(String path, Object body) {
        return scheduler
                .api()
                .post()
                .uri(path)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve()
                .body(RunView.class);
    }

    RunView ask(long run, String command) {
        return scheduler
                .api()
                .post()
                .uri("/api/v1/runs/" + run + "/" + command)
                .retrieve()
                .body(RunView.class);
    }

    <T> T get(String path, Class<T> type) {
        return scheduler.api().get().uri(path).retrieve().body(type);
    }

    RunView run(long id) {
        return get("/api/v1/runs/" + id, RunView.class);
    }

    RunView awaitStatus(long id, Status status) {
        return eventually().until(() -> run(id), run -> run.status() == status);
    }

    List<NodeView> nodes(long run) {
        return List.of(get("/api/v1/runs/" + run + "/nodes", NodeView[].class));
    }

    List<AttemptView> attempts(long run, String job) {
        return List.of(get("/api/v1/runs/" + run + "/attempts?job=" + job, AttemptView[].class));
    }

    void awaitJob(long run, String job, Status status) {
        eventually()
                .until(() -> nodes(run).stream().anyMatch(node -> node.path().equals(job) && node.status() == status));
    }

    LogRange journal(long run, long offset, long length) {
        return get("/api/v1/runs/" + run + "/journal?offset=" + offset + "&length=" + length, LogRange.class);
    }

    static String expand(Order.Start task, String text) {
        return JobProperties.of(task.job().layers()).expand(text);
    }

    static String refusal(Runnable call) {
        ApiException refusal = catchThrowableOfType(ApiException.class, call::run);
        assertThat(refusal).as("a refusal").isNotNull();
        return refusal.code() + ": " + refusal.detail();
    }
}
