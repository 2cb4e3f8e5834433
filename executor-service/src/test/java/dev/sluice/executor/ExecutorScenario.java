package dev.sluice.executor;

import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.embedded.TestServers;
import dev.sluice.executor.ProjectServiceDouble.Version;
import dev.sluice.executor.home.Home;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.JobSpec;
import dev.sluice.flow.properties.Layer;
import dev.sluice.jobs.runner.Machine;
import dev.sluice.peers.Peers;
import dev.sluice.platform.launch.ServiceLauncher;
import dev.sluice.platform.messaging.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** One real executor on a real broker, for all tests. The test plays the scheduler. */
abstract class ExecutorScenario {
    static final int LOG_CAP = 20 << 20;
    static final int CACHE_SIZE = 5 << 20;

    private static final AtomicLong ids = new AtomicLong();
    private static final Queue<Report> reports = new ConcurrentLinkedQueue<>();

    static Path data;
    static ProjectServiceDouble projects;
    static LogServiceDouble logs;
    static ConfigurableApplicationContext executor;
    private static Version plainVersion;
    private static Messages messages;
    private static String executorId;

    /** Outside every working directory, for what jobs and tests tell each other. */
    @TempDir
    Path shared;

    @BeforeAll
    static void startOnce() throws Exception {
        if (executor != null) {
            return;
        }
        data = Files.createTempDirectory(Path.of("target").toRealPath(), "executor data");
        projects = new ProjectServiceDouble();
        plainVersion = projects.upload(Map.of("readme.txt", "plain"));
        messages = ServiceLauncher.start(Peers.class, settings()).getBean(Messages.class);
        messages.subscribe(Topic.REPORTS, reports::addAll).positioned().join();
        logs = new LogServiceDouble(messages);
        startExecutor();
    }

    static Map<String, String> settings() {
        var settings = new HashMap<>(TestServers.broker().springProperties());
        settings.put("server.port", "0");
        settings.put("sluice.service-secret", "a secret that only these tests ever use");
        settings.put("sluice.services.project", projects.url());
        settings.put("sluice.executor.data", data.toString());
        settings.put("sluice.executor.queues", "ETL, default");
        settings.put("sluice.executor.kill-grace", "1s");
        settings.put("sluice.executor.cache-size", CACHE_SIZE + "B");
        settings.put("sluice.limits.log-size", LOG_CAP + "B");
        return settings;
    }

    /** Returns its first heartbeat. */
    static Report.Heartbeat startExecutor() {
        Instant before = Instant.now();
        Map<String, String> settings = settings();
        settings.remove("sluice.service-secret");
        settings.put("spring.main.sources", SmallDisk.class.getName());
        settings.putAll(TestServers.broker().forExecutors().springProperties());
        executor = ServiceLauncher.start(ExecutorApplication.class, settings);
        executorId = executor.getBean(Home.class).executorId();
        return heartbeatAfter(before);
    }

    static Workspace newRun() {
        return newRun(plainVersion);
    }

    static Workspace newRun(Version version) {
        return new Workspace(ids.incrementAndGet(), UUID.randomUUID(), 1, version.number(), version.digest(), false);
    }

    /** A job that runs a script, in which {@code hold} waits for {@link #release}. */
    Order.Start task(Workspace run, String script) throws IOException {
        String hold = "hold() { until [ -e \"$SHARED/go\" ] || [ ! -e \"$SHARED\" ]; do sleep 0.02; done; }\n";
        Path file = Files.writeString(Files.createTempFile(shared, "job", ".sh"), hold + script);
        var keys = Map.of("command", "bash '" + file + "'", "env.SHARED", shared.toString());
        var job = new JobSpec("load", "command", "daily", "", List.of(Layer.of("load.job", keys)));
        return new Order.Start(
                ids.incrementAndGet(), Machine.boot(), Instant.now().plusSeconds(30), run, job);
    }

    long start(Workspace run, String script) throws IOException {
        Order.Start order = task(run, script);
        send(order);
        return order.task();
    }

    String outputOf(Workspace run, String script) throws IOException {
        return wholeLog(start(run, script));
    }

    void release() throws IOException {
        Files.createFile(shared.resolve("go"));
    }

    static void send(Order order) {
        send(executorId, order);
    }

    static void send(String to, Order order) {
        messages.send(Topic.TASKS, to, withToken(order));
    }

    /** For what is no order that this version knows. */
    static void sendRaw(Map<String, ?> message) {
        messages.send(new Topic<>(Topic.TASKS.name(), Object.class, Topic.TASKS.partitions()), executorId, message);
    }

    /** The project service's double takes a version's number for a token. */
    private static Order withToken(Order order) {
        if (order instanceof Order.Errand errand) {
            return new Order.Errand((Order.Start) withToken(errand.start()));
        }
        if (order instanceof Order.Prepare prepare) {
            return new Order.Prepare(prepare.key(), (Order.Start) withToken(prepare.start()));
        }
        if (order instanceof Order.Start start && start.token() == null && start.workspace() != null) {
            String token = Integer.toString(start.workspace().version());
            return new Order.Start(start.task(), start.boot(), start.startBy(), start.workspace(), start.job(), token);
        }
        return order;
    }

    /** Waits until the executor has read every order so far. */
    static void settle() {
        long unknown = ids.incrementAndGet();
        send(new Order.Kill(unknown));
        resultOf(unknown);
    }

    static <R extends Report> Stream<R> reports(Class<R> kind) {
        return reports.stream().filter(kind::isInstance).map(kind::cast);
    }

    static List<Report.Ended> endsOf(long task) {
        return reports(Report.Ended.class).filter(end -> end.task() == task).toList();
    }

    static AttemptResult resultOf(long task) {
        return soon().until(() -> endsOf(task), ends -> !ends.isEmpty()).get(0).result();
    }

    static String wholeLog(long task) {
        soon().until(() -> logs.isComplete(task));
        return logs.text(task);
    }

    static void awaitLog(long task, String text) {
        soon().until(() -> logs.text(task).contains(text));
    }

    static Report.Heartbeat nextHeartbeat() {
        return heartbeatAfter(Instant.now());
    }

    static List<String> filesOf(long task) {
        return Stream.of(data.resolve("attempts").toFile().list())
                .filter(name -> name.startsWith(task + "."))
                .toList();
    }

    static Path directoryOf(Workspace run) {
        return data.resolve("runs").resolve(Long.toString(run.run()));
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(10));
    }

    private static Report.Heartbeat heartbeatAfter(Instant time) {
        return soon().until(
                        () -> reports(Report.Heartbeat.class)
                                .filter(beat -> beat.clock().isAfter(time))
                                .findFirst(),
                        found -> found.isPresent())
                .orElseThrow();
    }
}
