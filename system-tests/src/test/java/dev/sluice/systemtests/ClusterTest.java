package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Report;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.security.AttemptTokens;
import dev.sluice.platform.security.ExecutorKey;
import dev.sluice.platform.security.ServiceTokens;
import dev.sluice.standalone.installation.DataFolder;
import dev.sluice.standalone.installation.Http;
import dev.sluice.systemtests.fixture.Forger;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Topics;
import dev.sluice.systemtests.fixture.TraceCollector;
import dev.sluice.systemtests.fixture.WithCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

/** Every service as its own process, one of each. */
class ClusterTest extends WithCluster {
    private static final String EXECUTOR = "executor-1";
    private static final String SCHEDULER = "scheduler-1";
    private static final List<String> SERVICES = List.of("gateway-1", "project-1", SCHEDULER, EXECUTOR, "log-1");

    private static final TraceCollector COLLECTOR = new TraceCollector();

    ClusterTest() {
        super("--set", "sluice.tracing.endpoint=" + COLLECTOR.endpoint());
    }

    @AfterAll
    static void stopCollecting() {
        COLLECTOR.close();
    }

    @Test
    void oneTraceFollowsASubmitToItsJobAndBack() {
        api.run(api.create(Project.named("traced").script("job", ledger.write("$TRACEPARENT"))), "job")
                .succeeds();

        String spanOfJob = ledger.awaitEntry("").split("-", -1)[2];
        await("the spans")
                .untilAsserted(() -> assertThat(COLLECTOR.pathsThrough(spanOfJob))
                        .contains(List.of(
                                "api-gateway: POST /api/v1/runs/**",
                                "scheduler-service: POST /api/v1/runs",
                                "scheduler-service: start run",
                                "scheduler-service: send sluice.tasks",
                                "executor-service: job",
                                "scheduler-service: process sluice.reports")));
    }

    @Test
    void schedulesFireAndCallersGetA503WhileTheProjectAndLogServicesAreFrozen() {
        Project project = api.create(Project.named("ticking")
                .file("main.flow", "nodes: [{name: job, type: shell, config: {script: echo ran}}]"));
        Run earlier = api.run(project, "main").succeeds();
        var during = new AtomicReference<Run>();

        cluster.whileFrozen(
                "project-1",
                () -> cluster.whileFrozen("log-1", () -> {
                    var logRefused = CompletableFuture.runAsync(() -> assertThatThrownBy(() -> earlier.log("job"))
                            .hasMessageContainingAll("503", "The log service cannot be reached"));
                    assertThatThrownBy(() -> api.get(Object.class, "/projects"))
                            .hasMessageContainingAll("503", "The project service cannot be reached");
                    assertThatThrownBy(() -> api.ajax(
                                    "/manager", Map.of("ajax", "fetchprojectflows", "project", project.name())))
                            .hasMessageContainingAll("503", "The project service cannot be reached");
                    logRefused.join();

                    String soon = Instant.now()
                            .plusSeconds(2)
                            .atZone(ZoneOffset.UTC)
                            .format(DateTimeFormatter.ofPattern("s m H d M ? yyyy"));
                    api.put(
                            Map.of(
                                    "name",
                                    "once",
                                    "timing",
                                    Map.of("cron", soon, "timezone", "UTC"),
                                    "run",
                                    RunRequest.of(project.name(), "main")),
                            "/schedules");
                    await("the scheduled run")
                            .until(() ->
                                    api.get(JsonNode.class, "/runs?project={project}&status=SUCCEEDED", project.name())
                                                    .path("items")
                                                    .size()
                                            == 2);
                    during.set(api.run(project, "main").succeeds());
                }));

        await("the log").ignoreExceptions().until(() -> during.get().log("job").contains("ran"));
        await("the projects").ignoreExceptions().untilAsserted(() -> api.get(Object.class, "/projects"));
    }

    @ParameterizedTest
    @FieldSource("SERVICES")
    void everyServiceRefusesAMissingOrForgedToken(String service) {
        String serviceToken =
                new ServiceTokens("api-gateway", cluster.settings(SCHEDULER).get("sluice.service-secret")).current();
        String strangersToken = new ServiceTokens("test", "some other installation's secret").current();

        assertThat(Stream.of("", "nonsense", withAnotherSubject(api.token()), serviceToken))
                .allSatisfy(token ->
                        assertThat(status(service, "/api/v1/runs", token)).isEqualTo(401));
        assertThat(Stream.of("", "nonsense", strangersToken, api.token()))
                .allSatisfy(token -> assertThat(status(service, "/internal/v1/executors", token))
                        .isEqualTo(401));
        assertThat(status(service, "/internal/v1/executors", serviceToken))
                .isEqualTo(Map.of(SCHEDULER, 200, EXECUTOR, 401).getOrDefault(service, 404));
    }

    @ParameterizedTest
    @FieldSource("SERVICES")
    void everyServiceRefusesAUsersTokenThatIsExpiredUnsignedWronglySignedOrMeantForAnother(String service) {
        boolean gateway = service.startsWith("gateway");
        var forger = new Forger(cluster, api.token(), gateway);

        assertThat(status(service, "/api/v1/runs", forger.genuine())).isIn(200, 404);
        assertThat(forger.faulty())
                .allSatisfy((fault, token) -> assertThat(status(service, "/api/v1/runs", token))
                        .as(fault)
                        .isEqualTo(401));
        assertThat(status(service, "/api/v1/runs", api.token())).isEqualTo(gateway ? 200 : 401);
    }

    @Test
    void aTasksTokenFromKafkaOpensNothingWithoutItsExecutorsKey() throws Exception {
        api.runSomethingElse();
        String token;
        try (var topics = new Topics(cluster.folder())) {
            List<Order.Start> tasks = topics.starts();
            token = tasks.get(tasks.size() - 1).token();
        }
        var own = ExecutorKey.parse(Files.readString(cluster.folder().resolve(EXECUTOR + "/key")));
        String archive = AttemptTokens.PATH + "/archive";

        assertThat(status("project-1", archive, own.present(token))).isEqualTo(200);
        assertThat(SERVICES).allSatisfy(service -> {
            assertThat(status(service, archive, token)).isEqualTo(401);
            assertThat(status(service, archive, ExecutorKey.generate().present(token)))
                    .isEqualTo(401);
            assertThat(status(service, "/internal/v1/executors", own.present(token)))
                    .isEqualTo(401);
            assertThat(status(service, "/api/v1/runs", own.present(token))).isEqualTo(401);
        });
    }

    @ParameterizedTest
    @FieldSource("SERVICES")
    void everyServiceServesHealthAndMetrics(String service) {
        assertThat(status(service, "/actuator/health/liveness", "")).isEqualTo(200);
        assertThat(status(service, "/actuator/health/readiness", "")).isEqualTo(200);
        assertThat(metricsOf(service)).contains("jvm_memory_used_bytes");
    }

    @Test
    void everyMetricThatADashboardOrAnAlertNamesIsExported() throws IOException {
        var metric = Pattern.compile("\\b(sluice|process|http|jvm|hikaricp)_\\w+");
        var named = new TreeSet<String>();
        try (Stream<Path> files = Files.walk(Program.CHECKOUT.resolve("deploy/monitoring"))) {
            for (Path file : files.filter(path -> path.toString().matches(".*\\.(json|yml)"))
                    .toList()) {
                metric.matcher(Files.readString(file)).results().forEach(name -> named.add(name.group()));
            }
        }
        api.runSomethingElse();

        List<String> exported = SERVICES.stream()
                .flatMap(service -> metricsOf(service).lines())
                .map(line -> line.replaceFirst("[{ ].*", ""))
                .toList();

        assertThat(named).contains("sluice_slots", "sluice_attempts_lost_total").isSubsetOf(exported);
    }

    private String metricsOf(String service) {
        return Http.client(cluster.url(service))
                .build()
                .get()
                .uri("/actuator/prometheus")
                // The gateway's port is public, so its metrics take a login.
                .headers(headers -> headers.setBearerAuth(api.token()))
                .retrieve()
                .body(String.class);
    }

    @Test
    void noSecretIsOnACommandLineAndTheExecutorHoldsNoneOfTheServicesKeys() {
        var scheduler = cluster.settings(SCHEDULER);

        for (String member : SERVICES) {
            assertThat(commandLineOf(member))
                    .contains("--spring.config.additional-location")
                    .doesNotContain(scheduler.get("sluice.service-secret"), "password");
        }
        assertThat(commandLineOf("postgres")).contains("bin/postgres -D").doesNotContain("bash");
        assertThat(cluster.settings(EXECUTOR).keySet())
                .noneMatch(key -> key.matches(".*(datasource|admin|secret|encryption).*"));
        String login = "spring.kafka.properties.sasl.jaas.config";
        assertThat(cluster.settings(EXECUTOR).get(login))
                .contains("sluice-executor")
                .isNotEqualTo(scheduler.get(login));
    }

    @Test
    void aSecondUpIsRefusedWhileTheClusterRuns() {
        Program second = cluster.command("up", List.of("--port", "0"));

        assertThat(second.exitCode()).isEqualTo(1);
        assertThat(second.output()).contains("is up already");
    }

    @Test
    void aMemberThatIsStillStartingHoldsUpNoOtherButIsNotStartedTwice() throws IOException {
        var starting = new DataFolder(cluster.folder()).lockPart(SCHEDULER);
        try (starting) {
            cluster.start("postgres");
            assertThat(cluster.command("start", List.of(SCHEDULER)).exitCode()).isEqualTo(1);
        }
    }

    @Test
    void downStopsEveryProcessAndTheNextUpKeepsTheDataAndTheRunningJob() {
        Run run = startHeldRun();
        List<Long> processes = Stream.concat(SERVICES.stream(), Stream.of("kafka", "postgres"))
                .map(cluster::pid)
                .toList();

        cluster.down();
        assertThat(processes).noneMatch(Program::isRunning);
        upAgain();
        ledger.open("go");

        assertEachJobRanOnce(run.on(api));
    }

    @Test
    void aRestartedExecutorAdoptsItsJobAndGetsTheDispatchThatItMissed() {
        Run adopted = startHeldRun();
        Project waiting = api.create(Project.named("waiting").script("job", "echo ran"));

        cluster.killHard(EXECUTOR);
        Run dispatchedMeanwhile = api.run(waiting, "job");
        cluster.start(EXECUTOR);
        ledger.open("go");

        assertEachJobRanOnce(adopted);
        dispatchedMeanwhile.succeeds().onlyAttempt("job");
    }

    @Test
    void aLostDispatchIsMadeGood() {
        Project project = api.create(heldProject());
        ledger.open("go");
        var run = new AtomicReference<Run>();

        try (var topics = new Topics(cluster.folder())) {
            topics.loseEverything(Topic.TASKS);
            cluster.whileFrozen(EXECUTOR, () -> {
                // This answers the fetch that the executor has open, so that the dispatch stays in the broker.
                topics.broadcast(Topic.TASKS, new Order.Receipt(List.of()));
                run.set(api.run(project, "second"));
                await("the dispatch").until(() -> !topics.starts().isEmpty());
                topics.loseEverything(Topic.TASKS);
            });

            assertEachJobRanOnce(run.get());
            assertThat(topics.starts())
                    .as("the dispatches since the loss")
                    .anyMatch(start -> start.job().name().equals("first"));
        }
    }

    @Test
    void aLostResultIsMadeGood() {
        Run run = startHeldRun().awaitJob("first", Status.RUNNING);
        long task = run.onlyAttempt("first").task();

        try (var topics = new Topics(cluster.folder())) {
            cluster.whileFrozen(SCHEDULER, () -> {
                topics.loseEverything(Topic.REPORTS);
                await("a heartbeat to answer the scheduler's open fetch")
                        .until(() -> !topics.read(Topic.REPORTS, Report.class).isEmpty());
                ledger.open("go");
                await("the result").until(() -> hasEndOf(task, topics));
                topics.loseEverything(Topic.REPORTS);
            });

            assertEachJobRanOnce(run);
            assertThat(hasEndOf(task, topics)).as("repeated since the loss").isTrue();
        }
    }

    @Test
    void repeatedMessagesChangeNothingDuringAJobOrAfterIt() {
        try (var topics = new Topics(cluster.folder())) {
            Run run = startHeldRun();
            Topic.ALL.forEach(topics::repeatEverything);
            api.runSomethingElse();
            ledger.open("go");
            run.succeeds();

            Topic.ALL.forEach(topics::repeatEverything);
            api.runSomethingElse();

            assertEachJobRanOnce(run);
        }
    }

    private static boolean hasEndOf(long task, Topics topics) {
        return topics.read(Topic.REPORTS, Report.Ended.class).stream().anyMatch(ended -> ended.task() == task);
    }

    /** Java's own view of it ends after 4 KiB. */
    private String commandLineOf(String member) {
        return Program.run("cat", "/proc/%s/cmdline".formatted(cluster.pid(member)))
                .succeeds()
                .output()
                .replace('\0', ' ');
    }

    private int status(String service, String path, String token) {
        return Http.client(cluster.url(service))
                .build()
                .get()
                .uri(path)
                .headers(headers -> {
                    if (!token.isEmpty()) {
                        headers.setBearerAuth(token);
                    }
                })
                .exchange((request, reply) -> reply.getStatusCode().value());
    }

    private static String withAnotherSubject(String token) {
        String[] parts = token.split("\\.", -1);
        String claims = new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8)
                .replace("\"sub\":\"admin\"", "\"sub\":\"other\"");
        parts[1] = Base64.getUrlEncoder().withoutPadding().encodeToString(claims.getBytes(UTF_8));
        return String.join(".", parts);
    }
}
