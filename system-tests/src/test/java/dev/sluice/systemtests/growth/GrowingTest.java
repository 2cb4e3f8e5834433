package dev.sluice.systemtests.growth;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.embedded.Loopback;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.launch.ServiceLauncher;
import dev.sluice.standalone.installation.JoinFile;
import dev.sluice.standalone.installation.PropertiesFile;
import dev.sluice.standalone.installation.Role;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Ledger;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/** One installation takes the steps of docs/growing.md, in order. */
@ExtendWith(Servers.Shared.class)
@TestMethodOrder(OrderAnnotation.class)
class GrowingTest {
    private static final String TICKING = """
            schedules:
              - {name: often, every: 1s}
            nodes:
              - {name: tick, type: command, config: {command: sh tick.sh}}
            """;
    private static final String REVEALING = """
            nodes:
              - name: reveal
                type: command
                queue: %s
                config: {command: sh reveal.sh, env.KEY: "${secret.bank}"}
            """;

    @TempDir
    static Path folder;

    private static final List<AutoCloseable> running = new ArrayList<>();
    private static Servers servers;
    private static Path data;
    private static Ledger ledger;
    private static Project project;
    private static Run ended;
    private static Run underWay;
    private static Server server;
    private static Api api;

    @BeforeAll
    static void workOnOneMachine(Servers shared) throws IOException {
        servers = shared;
        data = folder.resolve("the data");
        ledger = new Ledger(Files.createDirectory(folder.resolve("ledger")));
        try (var first = Server.start(data)) {
            servers.postgres().createDatabases("sluice");
            api = first.login();
            project = api.create(Project.named("payroll")
                    .file("flow20.project", "azkaban-flow-version: 2.0")
                    .file("ticking.flow", TICKING)
                    .file("tick.sh", ledger.write("tick $SLUICE_RUN_DUE"))
                    .file("here.flow", REVEALING.formatted("default"))
                    .file("there.flow", REVEALING.formatted("there"))
                    .file("reveal.sh", "[ \"$KEY\" = 'a bank key' ] && echo \"all well with $KEY\"")
                    .file("slow.flow", "nodes: [{name: slow, type: command, config: {command: sh slow.sh}}]")
                    .file("slow.sh", ledger.write("slow") + ledger.waitAt("moved") + "echo went on"));
            api.put(Map.of("value", "a bank key"), "/projects/" + project.name() + "/secrets/bank");
            ended = reveals("here");
            underWay = api.run(project, "slow");
            ledger.awaitEntry("slow");
            ledger.awaitEntry("tick");
        }
    }

    @AfterAll
    static void stopAll() throws Exception {
        for (AutoCloseable process : running) {
            process.close();
        }
    }

    @Test
    @Order(1)
    void aMoveThatFailsHalfWayIsSimplyRunAgain() throws SQLException {
        new PropertiesFile(data.resolve("sluice.properties")).write(servers.settings("sluice"));
        servers.postgres().execute("sluice_log", "create type chunk as enum ('in the way')");

        Program failed = sluice("move-database", "--data", data);
        assertThat(failed.exitCode()).isOne();
        assertThat(failed.output()).contains("sluice_scheduler", "Nothing was moved");

        servers.postgres().execute("sluice_log", "drop type chunk");
        sluice("move-database", "--data", data).succeeds();
        assertThat(data.resolve("postgres")).doesNotExist();
    }

    @Test
    @Order(2)
    void historySecretsSchedulesAndRunningJobsOutliveTheMove() {
        server = Server.start(
                data,
                "--tls-cert",
                servers.certificate().chain(),
                "--tls-key",
                servers.certificate().key());
        running.add(server);
        server.url();
        String inClear =
                new PropertiesFile(data.resolve("ports.properties")).read().get("gateway-1");
        api = new Api("http://127.0.0.1:" + inClear, Server.PASSWORD);
        ledger.open("moved");

        assertThat(underWay.on(api).succeeds().logLines("slow")).contains("went on");
        everythingIsThere();
    }

    @Test
    @Order(3)
    void anExecutorJoinsOverTlsAndRunsAJobWithASecret() throws IOException {
        Path joinFile = Files.copy(data.resolve(JoinFile.NAME), folder.resolve("join"));
        var secrets = new ArrayList<>(
                new PropertiesFile(data.resolve("secrets.properties")).read().values());
        secrets.addAll(List.of(TlsPostgres.PASSWORD, TlsKafka.passwordOf("services")));
        assertThat(new PropertiesFile(joinFile).read().toString())
                .doesNotContain(secrets.stream()
                        .filter(value -> !value.equals("outside"))
                        .toList())
                .doesNotContain(servers.folder().toString())
                .contains("sluice.jobs.trust-all-users=false");

        Program untrusting = joining(joinFile);
        Program inClear = joining(joinFile, "--url", "http://sluice.invalid:8081");
        assertThat(untrusting.exitCode()).isOne();
        assertThat(untrusting.output()).contains("no certificate that is trusted", "--ca-file");
        assertThat(inClear.exitCode()).isOne();
        assertThat(inClear.output()).contains("unencrypted");

        Program executor = joining(joinFile, "--ca-file", servers.certificate().chain());
        try {
            executor.awaitOutput("This executor works for https://");
            assertThat(reveals("there").onlyAttempt("reveal").executor())
                    .isNotEqualTo(ended.on(api).onlyAttempt("reveal").executor());
        } finally {
            ProcessHandle.of(executor.pid()).ifPresent(ProcessHandle::destroy);
            executor.exitCode();
        }
    }

    @Test
    @Order(4)
    void fiveSeparateServicesGoOnWithTheSameData() {
        Path trees = folder.resolve("services");
        sluice("split", "--data", data, trees).succeeds();
        server.close();
        assertThat(trees.resolve("executor").toFile().list())
                .noneMatch(name -> name.matches(".*(datasource|secret|encryption).*"));

        var urls = new HashMap<String, String>();
        Stream.of(Service.values())
                .forEach(service -> urls.put(service.setting(), "http://127.0.0.1:" + Loopback.freePort()));
        running.addAll(Stream.of(Role.values())
                .parallel()
                .map(role -> start(role, trees.resolve(role.label()), urls))
                .toList());
        api = new Api(urls.get(Service.GATEWAY.setting()), Server.PASSWORD);
        await("an executor")
                .ignoreExceptions()
                .until(() ->
                        Stream.of(api.get(ExecutorView[].class, "/executors")).anyMatch(ExecutorView::active));

        everythingIsThere();
    }

    private static ConfigurableApplicationContext start(Role role, Path tree, Map<String, String> urls) {
        var settings = new HashMap<>(urls);
        settings.put("spring.config.import", "configtree:" + tree + "/");
        settings.put(
                "server.port",
                urls.getOrDefault("sluice.services." + role.label(), ":0").replaceAll(".*:", ""));
        settings.put("sluice.executor.data", data.resolve("executor-1").toString());
        return ServiceLauncher.start(role.application(), settings);
    }

    private static void everythingIsThere() {
        assertThat(ended.on(api).succeeds().log("reveal")).contains("all well");
        assertThat(reveals("here").id()).isGreaterThan(underWay.id());
        api.runSomethingElse();
        int entries = ledger.entries().size();
        await("the schedule").until(() -> ledger.entries().size() > entries);
        assertThat(ledger.entries()).doesNotHaveDuplicates();
    }

    private static Run reveals(String flow) {
        Run run = api.run(project, flow).succeeds();
        assertThat(run.log("reveal")).contains("all well").doesNotContain("a bank key");
        return run;
    }

    private static Program joining(Path joinFile, String... options) throws IOException {
        var arguments = new ArrayList<Object>(List.of("executor", joinFile, "--port", "0"));
        arguments.addAll(List.of("--data", Files.createTempDirectory(folder, "machine ")));
        arguments.addAll(List.of("--set", "sluice.executor.queues=there"));
        arguments.addAll(List.of(options));
        return sluice(arguments.toArray());
    }

    private static Program sluice(Object... arguments) {
        return Program.start(
                Stream.concat(Stream.of(Server.SLUICE), Stream.of(arguments).map(Object::toString))
                        .toList(),
                Map.of());
    }
}
