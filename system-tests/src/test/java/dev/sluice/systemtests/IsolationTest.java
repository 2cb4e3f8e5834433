package dev.sluice.systemtests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.run.ResumeRequest;
import dev.sluice.contracts.user.NewUser;
import dev.sluice.contracts.wait.EventReceipt;
import dev.sluice.contracts.wait.EventRequest;
import dev.sluice.flow.engine.Status;
import dev.sluice.standalone.installation.PropertiesFile;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Certificate;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import dev.sluice.systemtests.fixture.Waiting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One installation, started as it comes and then with a job user, both times over HTTPS. */
class IsolationTest {

    /** No other process of this machine has it on its command line. */
    private static final String PASSWORD = UUID.randomUUID().toString();

    private static final String BOS_PASSWORD = "bo's own password";
    private static final String FLAG_PASSWORD = "a-password-in-a-java-flag";
    private static final Map<String, String> ENVIRONMENT = Map.of(
            "SLUICE_ADMIN_PASSWORD",
            PASSWORD,
            "SLUICE_TLS_PASSWORD",
            Certificate.PASSWORD,
            "JDK_JAVA_OPTIONS",
            "-Dsluice.mail.password=" + FLAG_PASSWORD);

    @TempDir
    Path temp;

    private Path data;
    private Certificate certificate;
    private Api admin;
    private Api bo;

    @Test
    void jobsAreKeptFromTheServersKeys() throws Exception {
        // Nothing but the data folder's own mode is in a job's way.
        Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));
        data = temp.resolve("the data");
        certificate = Certificate.makeIn(temp);

        try (Server server = start("--tls-keystore", certificate.keystore())) {
            logIn(server);
            admin.put(Map.of("permissions", List.of("READ", "WRITE", "EXECUTE", "CREATEPROJECTS")), "/roles/maker");
            admin.post(Object.class, new NewUser("bo", BOS_PASSWORD, null, null, List.of("maker"), null), "/users");
            bo = new Api(localUrl(), "bo", BOS_PASSWORD);

            aJobSeesNoKeyInItsEnvironmentItsPropertiesOrAnyCommandLine();
            whatANonAdminHasASayInIsRefused();
            theCommandLineTrustsTheCertificateOnlyWhenToldTo(server.url());
        }
        try (Server server = start(
                "--tls-cert",
                certificate.chain(),
                "--tls-key",
                certificate.key(),
                "--job-user",
                "nobody",
                "--set",
                "sluice.executor.shared-folder=" + temp)) {
            if (server.starts()) {
                logIn(server);
                bo = new Api(localUrl(), "bo", BOS_PASSWORD);
                aNonAdminsJobRunsAsTheJobUserAndCannotReadTheDataFolder();
                aResumeLaysTheNewestVersionOverTheJobUsersFiles();
                assertThat(cli(server.url(), certificate.chain()).output()).contains("no backfill 1");
            } else {
                assertThat(System.getProperty("user.name"))
                        .as(server.program().output())
                        .isNotEqualTo("root");
                assertThat(server.program().output()).contains("may not switch to the OS user 'nobody'");
            }
        }
    }

    private void aJobSeesNoKeyInItsEnvironmentItsPropertiesOrAnyCommandLine() {
        String script = "env; cat \"$JOB_PROP_FILE\"; cat /proc/[0-9]*/cmdline | tr '\\0' ' '; true";
        Run run = admin.run(admin.create(Project.named("curious").script("look", script)), "look");

        var keys = new ArrayList<>(
                new PropertiesFile(data.resolve("secrets.properties")).read().values());
        assertThat(keys).hasSizeGreaterThan(5);
        keys.addAll(List.of(PASSWORD, Certificate.PASSWORD, FLAG_PASSWORD));
        assertThat(run.succeeds().log("look"))
                .contains("JOB_NAME=look", "azkaban.flow.execid", "dev.sluice.cli.Sluice")
                .doesNotContain(keys);
    }

    private void whatANonAdminHasASayInIsRefused() {
        Project admins = admin.create(Project.named("admins").script("job", "true"));
        admin.run(admins, "job").succeeds();
        assertRefused(bo, admins, "starts this work");
        String path = "/projects/" + admins.name();
        assertThatThrownBy(() -> bo.post(
                        EventReceipt.class, new EventRequest("built", null, Map.of("by", "bo")), path + "/events"))
                .hasMessageContaining("NO_JOB_USER");
        bo.post(EventReceipt.class, new EventRequest("built", null, null), path + "/events");

        assertRefused(admin, bo.create(Project.named("uploaded").script("job", "true")), "uploaded this work");

        bo.put(new JobOverride(Map.of("type", "noop")), path + "/flows/job/override?flow=job&job=job");
        assertRefused(admin, admins, "overrode one of its jobs");
        admin.upload(admins);
        admin.run(admins, "job").succeeds();

        bo.put(Map.of("value", "bo's"), path + "/variables/region");
        assertRefused(admin, admins, "has set a variable");
        admin.put(Map.of("value", "the admin's"), path + "/variables/region");
        admin.run(admins, "job").succeeds();
    }

    private static void assertRefused(Api user, Project project, String cause) {
        assertThatThrownBy(() -> user.run(project, "job"))
                .hasMessageContainingAll("NO_JOB_USER", cause, "--job-user", "--trust-all-users");
    }

    private void aNonAdminsJobRunsAsTheJobUserAndCannotReadTheDataFolder() {
        Project project = Project.named("confined").script("look", """
                id -un
                ls '%1$s'; cat '%1$s/secrets.properties'; cat /proc/$PPID/environ
                kill -0 %2$s || echo the database is out of reach
                """.formatted(data, postgresPid()));

        String log = bo.run(bo.create(project), "look").succeeds().log("look");

        assertThat(log).startsWith("nobody\n").endsWith("the database is out of reach\n");
        assertThat(log.lines().filter(line -> line.endsWith("Permission denied")))
                .hasSize(3);
    }

    private void aResumeLaysTheNewestVersionOverTheJobUsersFiles() {
        Project project = Project.named("resumed")
                .script("make", "echo made >file; pwd -P")
                .script("use", "false", "dependencies=make");
        Run run = bo.run(bo.create(project), "use").endsAs(Status.FAILED);
        Path directory = Path.of(run.log("make").strip());
        assertThat(directory).isDirectory();

        bo.upload(project.script("use", "cat file", "dependencies=make"));
        bo.post(Object.class, new ResumeRequest(true, null), "/runs/{id}/resume", run.id());

        assertThat(run.succeeds().log("use")).isEqualTo("made\n");
        Waiting.await("the directory to go").until(() -> Files.notExists(directory));
    }

    private void theCommandLineTrustsTheCertificateOnlyWhenToldTo(String url) {
        assertThat(url).startsWith("https://");
        assertThat(cli(url, "").output()).contains("is not accepted", "SLUICE_CA_FILE");
        assertThat(cli(url, certificate.chain()).output()).contains("no backfill 1");
    }

    private static Program cli(String url, String trusted) {
        var environment = new HashMap<>(Map.of("SLUICE_URL", url, "SLUICE_PASSWORD", PASSWORD));
        environment.put("SLUICE_CA_FILE", trusted);
        Program program = Program.start(List.of(Server.SLUICE, "backfills", "show", "1"), environment);
        program.exitCode();
        return program;
    }

    private String postgresPid() {
        return Program.run(
                        "head",
                        "-1",
                        data.resolve("postgres/data/postmaster.pid").toString())
                .output()
                .strip();
    }

    private Server start(String... options) {
        return new Server(List.of(Server.SLUICE), ENVIRONMENT, data, options);
    }

    private void logIn(Server server) {
        server.url();
        admin = new Api(localUrl(), PASSWORD);
    }

    /** This JVM does not trust the certificate, so it goes the way that the services do. */
    private String localUrl() {
        return "http://127.0.0.1:"
                + new PropertiesFile(data.resolve("ports.properties")).read().get("gateway-1");
    }
}
