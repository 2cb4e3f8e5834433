package dev.sluice.systemtests.archive;

import static dev.sluice.systemtests.archive.Unpacked.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.standalone.installation.Http;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.MediaType;

/** One server from the archive, started by an ordinary user who has no home. */
class ArchiveTest {
    private static final Path NO_HOME = Path.of("/nonexistent");
    private static final Path PLUGIN = ROOT.resolve("examples/plugin-run-parts");

    private static Server server;

    @BeforeAll
    static void start(@TempDir Path temp) throws IOException {
        Path data = temp.resolve("my data");
        buildPlugin(temp.resolve("classes"), Files.createDirectories(data.resolve("plugins")));
        Unpacked.giveToTheUser(temp);
        server = new Server(Unpacked.sluice(), Unpacked.environment(NO_HOME, Server.WITH_PASSWORD), data, "--demo");
    }

    private static void buildPlugin(Path classes, Path plugins) {
        Path source = PLUGIN.resolve("src/main/java/example/runparts/RunPartsJob.java");
        Unpacked.runJdkTool("javac", "-cp", ROOT.resolve("api/sluice-job-api.jar"), "-d", classes, source);
        Path resources = PLUGIN.resolve("src/main/resources");
        Unpacked.runJdkTool("jar", "-cf", plugins.resolve("run-parts.jar"), "-C", classes, ".", "-C", resources, ".");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void anExampleIsDeployedAndRuns() {
        sluice("deploy", ROOT.resolve("examples/hello").toString(), "--project", "mine");

        assertThat(sluice("start", "mine", "hello", "--wait")).containsIgnoringCase("succeeded");
    }

    @Test
    void aPluginThatWasCompiledAgainstTheApiJarAloneRuns() {
        sluice("deploy", PLUGIN.resolve("project").toString(), "--project", "parts");

        assertThat(sluice("start", "parts", "--follow")).containsSubsequence("fetching", "reporting");
    }

    @Test
    void jobsRunAsThatUser() {
        Api api = server.login();

        assertThat(api.run(api.create(Project.named("modest").script("who", "id -u")), "who")
                        .succeeds()
                        .logLines("who"))
                .contains(Unpacked.userId());
    }

    @Test
    void theDemoRunsAndThePagesAreServed() {
        String page = Http.client(server.url())
                .build()
                .get()
                .uri("/ui/")
                .accept(MediaType.TEXT_HTML)
                .retrieve()
                .body(String.class);

        assertThat(page).contains("/ui/assets/");
        assertThat(server.program().output()).contains("hello/hello: SUCCEEDED");
    }

    @ParameterizedTest
    @CsvSource({
        "linux-amd64, linux-x86_64",
        "linux-arm64v8, linux-arm_64",
        "darwin-amd64, darwin-x86_64",
        "darwin-arm64v8, darwin-arm_64"
    })
    void itHasPostgresForEveryPlatform(String artifact, String platform) throws IOException {
        String classPath = Files.readString(ROOT.resolve("lib/classpath"));
        try (var found = Files.newDirectoryStream(ROOT.resolve("lib"), "*-" + artifact + "-*.jar");
                var jar = new JarFile(found.iterator().next().toFile())) {
            assertThat(classPath).contains(Path.of(jar.getName()).getFileName().toString());
            assertThat(jar.getEntry("postgres-" + platform + ".txz")).isNotNull();
        }
    }

    @Test
    void theLicencesOfWhatIsBundledAreListed() {
        assertThat(ROOT.resolve("licenses/java.txt")).content().contains("kafka-clients", "mariadb-java-client");
        assertThat(ROOT.resolve("licenses/web-ui.md")).content().contains("react-dom");
        assertThat(ROOT.resolve("licenses/postgresql.md")).isNotEmptyFile();
    }

    private static String sluice(String... arguments) {
        var login = Map.of("SLUICE_URL", server.url(), "SLUICE_USER", "admin", "SLUICE_PASSWORD", Server.PASSWORD);
        return Program.start(Unpacked.sluice(arguments), Unpacked.environment(NO_HOME, login))
                .succeeds()
                .output();
    }
}
