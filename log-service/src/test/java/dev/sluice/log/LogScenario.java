package dev.sluice.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.execution.LogShipment;
import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Order.StoredLog;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.embedded.Loopback;
import dev.sluice.embedded.TestServers;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.platform.messaging.Subscription;
import dev.sluice.platform.testing.TestLogin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.core.ConditionFactory;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The log service on real PostgreSQL and Kafka. Each test has a run of its own, and plays its executor and reader. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"sluice.limits.log-range=1MB", "sluice.limits.log-search=2MB"})
@Import(TestLogin.class)
abstract class LogScenario {
    static final SchedulerStandIn SCHEDULER = new SchedulerStandIn();
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    static final JsonMapper JSON = JsonMapper.shared();

    private static final AtomicLong ids = new AtomicLong();

    /** Its log was begun before there were partitions. */
    static final long EARLY_TASK = newId();

    final long runId = newId();
    final long task = newId();
    final SchedulerStandIn.Run run = SCHEDULER.run(runId);
    final String executor = "executor-" + runId;

    @Autowired
    Messages messages;

    @Autowired
    JdbcClient sql;

    @LocalServerPort
    int port;

    private final BlockingQueue<Order> receipts = new LinkedBlockingQueue<>();
    private Subscription subscription;

    @DynamicPropertySource
    static void servers(DynamicPropertyRegistry registry) {
        Map<String, String> servers = TestServers.springProperties("logs");
        servers.forEach((key, value) -> registry.add(key, () -> value));
        storeALogAsTheFirstSchemaDid(servers);
        registry.add("sluice.service-secret", () -> "a secret for the log tests");
        registry.add("sluice.services.scheduler", SCHEDULER::url);
    }

    private static void storeALogAsTheFirstSchemaDid(Map<String, String> servers) {
        var database = new DriverManagerDataSource(
                servers.get("spring.datasource.url"),
                servers.get("spring.datasource.username"),
                servers.get("spring.datasource.password"));
        Flyway.configure()
                .dataSource(database)
                .locations("db/log")
                .target("1")
                .load()
                .migrate();
        JdbcClient.create(database).sql("""
                with begun as (insert into log (task, length, complete) values (:task, 100003, false))
                insert into chunk values (:task, 0, repeat('x', 100000)::bytea), (:task, 100000, 'old')
                """).param("task", EARLY_TASK).update();
    }

    @BeforeEach
    void listenForReceipts() throws Exception {
        subscription = messages.subscribe(Topic.TASKS, executor, receipts::addAll);
        subscription.positioned().get(1, TimeUnit.MINUTES);
    }

    @AfterEach
    void stopListening() {
        subscription.close();
    }

    static long newId() {
        return ids.incrementAndGet();
    }

    void attemptRuns() {
        attempt(0, Status.RUNNING, task, null, null);
    }

    void attemptEnds(@Nullable Integer logLength) {
        attempt(0, Status.FAILED, task, Instant.now(), logLength);
    }

    void attempt(int number, Status status, @Nullable Long task, @Nullable Instant end, @Nullable Integer logLength) {
        Long length = logLength == null ? null : logLength.longValue();
        run.attempts.put(
                number,
                new AttemptView(
                        SchedulerStandIn.JOB, number, status, null, 1, null, task, null, end, null, Map.of(), length));
    }

    Chunk chunk(long offset, String text) {
        return new Chunk(task, offset, text.getBytes(UTF_8), false, null);
    }

    Chunk lastChunk(long offset, String text) {
        return new Chunk(task, offset, text.getBytes(UTF_8), true, null);
    }

    /** Sends one shipment, and returns its receipt. */
    List<StoredLog> ship(Chunk... chunks) {
        messages.send(Topic.LOGS, executor, new LogShipment(executor, List.of(chunks)));
        try {
            return ((Order.LogReceipt) Objects.requireNonNull(receipts.poll(1, TimeUnit.MINUTES), "no receipt")).logs();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** @param call such as {@code log?offset=3}; the job is added */
    HttpRequest.Builder request(String call) {
        return requestAt("/api/v1/runs/%d/%s%sjob=%s"
                .formatted(
                        runId, call, call.contains("?") ? "&" : "?", URLEncoder.encode(SchedulerStandIn.JOB, UTF_8)));
    }

    HttpRequest.Builder requestAt(String path) {
        return HttpRequest.newBuilder(URI.create("http://" + Loopback.HOST + ":" + port + path))
                .header("Authorization", "Bearer " + TestLogin.adminToken());
    }

    static HttpResponse<byte[]> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), BodyHandlers.ofByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    LogRange read(String call) {
        return JSON.readValue(send(request(call)).body(), LogRange.class);
    }

    static String problem(HttpRequest.Builder request) {
        var reply = send(request);
        JsonNode body = JSON.readTree(reply.body());
        return "%d %s: %s"
                .formatted(
                        reply.statusCode(),
                        body.path("code").asString(),
                        body.path("detail").asString());
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(10));
    }
}
