package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.SharedServer.SERVER;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.contracts.execution.LogShipment;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.flow.engine.Status;
import dev.sluice.standalone.installation.PropertiesFile;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import dev.sluice.systemtests.fixture.Topics;
import dev.sluice.systemtests.fixture.WithLedger;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest extends WithLedger {

    private static final String PASSWORD = "p@ss/w0rd+9%";
    private static final String URL_ENCODED = "p%40ss%2Fw0rd%2B9%25";
    private static final String KEY = "first line of the key\nsecond line of the key\nthird line of the key\n";
    private static final String[] FORMS = Stream.concat(
                    KEY.lines(),
                    Stream.of(PASSWORD, URL_ENCODED, Base64.getEncoder().encodeToString(PASSWORD.getBytes(UTF_8))))
            .toArray(String[]::new);

    @Test
    void aJobThatPrintsItsSecretsEveryWayAndFailsLeavesThemNowhere() {
        String script = """
                echo "$PW"; echo "$KEY"; echo "$KEY" | sed -n 2p
                printf %s "$PW" | base64
                printf 'p%%40ss%%2F'; printf 'w0rd%%2B9%%25\\n'
                printf 'in two writes: %s' "${PW%w*}"
                """ + ledger.waitAt("go") + """
                echo "${PW#*/}"
                env; cat "$JOB_PROP_FILE"; exit 3""";
        Project project = API.create(Project.named("leaky")
                .script("leak", script, "env.PW=${secret.PW}", "env.KEY=${secret.KEY}", "env.CITY=${var.city}"));
        String base = "/projects/" + project.name();
        API.put(Map.of("value", PASSWORD), base + "/secrets/PW");
        API.put(Map.of("value", KEY), base + "/secrets/KEY");
        API.put(Map.of("value", "$(1 + 1) Bern"), base + "/variables/city");
        API.put(
                Map.of("kind", "jdbc", "settings", Map.of("url", "jdbc:postgresql://db/a?password=" + URL_ENCODED)),
                base + "/connections/dwh");

        Run run = API.run(project, "leak").awaitJob("leak", Status.RUNNING);
        await("the first write").until(() -> run.log("leak", 0).text().endsWith("in two writes: "));
        ledger.open("go");
        run.endsAs(Status.FAILED);

        assertThat(run.logLines("leak"))
                .contains("in two writes: ************", "PW=************", "CITY=$(1 + 1) Bern");
        assertThat(run.log("leak"))
                .doesNotContain(FORMS)
                .doesNotContain(secretsOf(SERVER.data()).values().toArray(String[]::new));
        for (String path : List.of(
                base + "/secrets",
                base + "/connections",
                base + "/log",
                "/audit?project=" + project.name(),
                "/runs/" + run.id() + "/journal",
                "/runs/" + run.id() + "/attempts?job=leak",
                "/runs/" + run.id() + "/properties?job=leak")) {
            assertThat(API.get(Object.class, path).toString()).as(path).doesNotContain(FORMS);
        }
        try (var topics = new Topics(SERVER.data())) {
            assertThat(topics.read(Topic.LOGS, LogShipment.class).stream()
                            .flatMap(shipment -> shipment.chunks().stream())
                            .map(chunk -> new String(chunk.data(), UTF_8)))
                    .anyMatch(text -> text.contains("in two writes"))
                    .allSatisfy(text -> assertThat(text).doesNotContain(FORMS));
        }
        assertThat(filesHolding("postgres", "$(1 + 1) Bern")).isNotEmpty();
        assertThat(filesHolding("kafka", "${secret.PW}")).isNotEmpty();
        assertNoFileHoldsASecret();
    }

    @Test
    void whatAServerEchoesOfAConnectionIsMaskedInALaterJobAndInItsAlert() throws IOException {
        var alert = new CompletableFuture<String>();
        HttpServer shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        shop.createContext("/echo", call -> {
            try (call) {
                call.sendResponseHeaders(200, 0);
                String login = call.getRequestHeaders().getFirst("Authorization");
                call.getResponseBody()
                        .write("%s\n%s %s\n%s"
                                .formatted(login, PASSWORD, URL_ENCODED, KEY)
                                .getBytes(UTF_8));
            }
        });
        shop.createContext("/alert", call -> {
            try (call) {
                alert.complete(new String(call.getRequestBody().readAllBytes(), UTF_8));
                call.sendResponseHeaders(204, -1);
            }
        });
        shop.start();
        try {
            String url = "http://127.0.0.1:" + shop.getAddress().getPort();
            API.put(Map.of("type", "slack", "url", url + "/alert"), "/alerts/channels/shop-chat");
            Project project = API.create(Project.named("echo").file("shop.flow", """
                    alerts: {failure: [shop-chat]}
                    nodes:
                      - {name: fetch, type: http, config: {connection: shop, url: /echo, saveTo: reply}}
                      - {name: show, type: shell, dependsOn: [fetch], config: {script: cat reply; exit 3}}
                    """));
            API.put(
                    Map.of(
                            "kind", "http",
                            "settings", Map.of("url", url, "user", "etl"),
                            "secrets", Map.of("password", PASSWORD, "key", KEY)),
                    "/projects/" + project.name() + "/connections/shop");

            Run run = API.run(project, "shop").endsAs(Status.FAILED);

            assertThat(run.log("show")).containsPattern("^Basic ZXRsO.\\*{15}").doesNotContain(FORMS);
            await("the alert").until(alert::isDone);
            assertThat(alert.join()).contains("Basic ZXRsO").doesNotContain(FORMS);
            assertNoFileHoldsASecret();
        } finally {
            shop.stop(0);
        }
    }

    @Test
    void aRotatedKeyOpensWhatTheOldOneSealedAndTheOldOneIsGone(@TempDir Path data) {
        Project project = Project.named("keys").script("use", "test \"$PW\" = hunter2", "env.PW=${secret.PW}");
        try (var server = Server.start(data)) {
            Api api = server.login();
            api.create(project);
            api.put(Map.of("value", "hunter2"), "/projects/" + project.name() + "/secrets/PW");
        }
        String old = secretsOf(data).get("encryption-keys");
        try (var server = Server.start(data, "--rotate-key")) {
            server.url();
        }

        assertThat(secretsOf(data).get("encryption-keys")).hasSameSizeAs(old).isNotEqualTo(old);
        try (var server = Server.start(data)) {
            server.login().run(project, "use").succeeds();
        }
    }

    private static void assertNoFileHoldsASecret() {
        for (String part : List.of("postgres", "kafka", "logs")) {
            assertThat(filesHolding(part, FORMS)).isEmpty();
        }
    }

    private static Map<String, String> secretsOf(Path data) {
        return new PropertiesFile(data.resolve("secrets.properties")).read();
    }

    /** The database's files include its write-ahead log, so they hold more than a dump would. */
    private static List<File> filesHolding(String part, String... texts) {
        return FileUtils.listFiles(SERVER.data().resolve(part).toFile(), null, true).stream()
                .filter(file -> Stream.of(texts).anyMatch(contentOf(file)::contains))
                .toList();
    }

    private static String contentOf(File file) {
        try {
            return Files.readString(file.toPath(), ISO_8859_1);
        } catch (NoSuchFileException removedMeanwhile) {
            return "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
