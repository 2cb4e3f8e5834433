package dev.sluice.jobs.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.JobSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against Apache MINA's SSH server, which runs each command with {@code sh -c}. */
class SshJobTest extends ConnectedScenario {
    private static final String PASSWORD = "the ssh password";

    private final List<String> commands = new CopyOnWriteArrayList<>();
    private final List<String> logins = new CopyOnWriteArrayList<>();
    private KeyPair hostKey;
    private KeyPair userKey;
    private SshServer server;

    @BeforeEach
    void startServer() throws IOException, GeneralSecurityException {
        hostKey = newKey();
        userKey = newKey();
        server = SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
        server.setPasswordAuthenticator((user, password, session) -> logins.add(user) && password.equals(PASSWORD));
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(key, userKey.getPublic()));
        server.setCommandFactory((channel, command) -> {
            commands.add(command);
            return new SshCommand(command, work);
        });
        server.start();
        connect("box", "ssh", "host", "127.0.0.1", "port", "" + server.getPort(), "user", "etl", "password", PASSWORD);
        connect("box", "ssh", "hostKey", KeyUtils.getFingerPrint(hostKey.getPublic()));
    }

    @AfterEach
    void stopServer() throws IOException {
        server.stop(true);
    }

    private static KeyPair newKey() throws GeneralSecurityException {
        var generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        return generator.generateKeyPair();
    }

    private static JobSpec ssh(String script) {
        return job("ssh", "connection", "box", "script", script, "env.STAGE", "prod");
    }

    @Test
    void valuesArriveAsVariablesAndOutputsComeBack() throws IOException {
        Attempt attempt = run(withData(ssh("""
                cat; printf '<%s>\\0' ${v}; echo "$STAGE $SLUICE_RUN_ID" >&2
                echo '{"rows": 3}' > "$JOB_OUTPUT_PROP_FILE"
                """), "v", AWKWARD));

        assertThat(logOf(attempt)).isEqualTo("<" + AWKWARD + ">\0prod 7\n");
        assertThat(resultOf(attempt).outputs()).containsEntry("rows", "3");
        assertThat(commands).singleElement().asString().doesNotContain("touch", "prod");
        assertThat(work.resolve("ran")).doesNotExist();
    }

    @Test
    void theRemoteExitCodeIsTheJobsAndABackgroundProcessDoesNotHoldIt() throws IOException {
        Attempt attempt = run(ssh("(until [ -e go ] || [ ! -e \"$PWD\" ]; do sleep 0.1; done) & exit 3"));
        release();

        assertThat(resultOf(attempt).exitCode()).isEqualTo(3);
        assertThat(resultOf(attempt).reason()).isEqualTo("The script on 127.0.0.1 exited with code 3.");
    }

    @Test
    void aKillEndsTheRemoteProcessesBeforeTheJobEnds() throws IOException {
        Attempt attempt = start(ssh("sleep 600 & echo $! $$ | xargs -n 1 > pids; echo up; wait"));
        awaitLog(attempt, "up");
        assertThat(living("pids")).hasSize(2);

        assertThat(resultOf(runner.kill(attempt.task())).outcome()).isEqualTo(Outcome.KILLED);
        assertThat(living("pids")).isEmpty();
    }

    @Test
    void aLostConnectionFailsTheJobAndEndsEvenAScriptThatIgnoresTerm() throws IOException {
        Attempt attempt = start(ssh("trap '' TERM; echo $$ > pids; echo up; sleep 600"));
        awaitLog(attempt, "up");
        server.stop(true);

        assertThat(resultOf(attempt).reason()).contains("ended before the script did");
        soon().until(() -> living("pids").isEmpty());
    }

    @Test
    void aServerWithAnotherKeyGetsNoPassword() throws GeneralSecurityException {
        connect("box", "ssh", "hostKey", PublicKeyEntry.toString(newKey().getPublic()));
        assertThat(failureOf(ssh("true"))).contains(KeyUtils.getFingerPrint(hostKey.getPublic()), "set 'hostKey'");

        vault.remove("connection.box.hostKey");
        assertThat(failureOf(testOf("box"))).contains(KeyUtils.getFingerPrint(hostKey.getPublic()));
        assertThat(logins).isEmpty();
    }

    @Test
    void theTestOfAConnectionLogsInWithAnEncryptedKey() throws IOException, GeneralSecurityException {
        var encryption = new OpenSSHKeyEncryptionContext();
        encryption.setPassword("open sesame");
        encryption.setCipherType("256");
        var key = new ByteArrayOutputStream();
        OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(userKey, "", encryption, key);
        vault.remove("connection.box.password");
        connect("box", "ssh", "privateKey", key.toString(UTF_8));
        connect("box", "ssh", "hostKey", "box " + PublicKeyEntry.toString(hostKey.getPublic()));
        assertThat(failureOf(testOf("box"))).contains("'passphrase' is missing");

        connect("box", "ssh", "passphrase", "open sesame");
        assertThat(outputsOf(testOf("box")).get("message")).startsWith("Logged in as etl@127.0.0.1:");
        assertThat(commands).isEmpty();
    }
}
