package dev.sluice.connectors.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import dev.sluice.connectors.call.Call;
import dev.sluice.connectors.call.CallException;
import dev.sluice.connectors.call.Json;
import java.util.List;

/**
 * As a call, this is the test of an {@code ssh} connection: it logs in and runs nothing. Any of the last four parts may
 * be empty.
 */
public record SshServer(
        String host, int port, String user, String password, String privateKey, String passphrase, String hostKey)
        implements Call {

    static final int TIMEOUT_MILLIS = 30_000;

    private static final int UNANSWERED_PINGS = 4;

    @Override
    public List<String> libraries() {
        return List.of("com.jcraft.jsch.JSch");
    }

    @Override
    public String make() {
        connect().disconnect();
        return Json.message("Logged in as " + this + ".");
    }

    Session connect() {
        var client = new JSch();
        var known = new KnownKeys(hostKey);
        client.setHostKeyRepository(known);
        addKey(client);
        try {
            Session session = client.getSession(user, host, port);
            session.setConfig("StrictHostKeyChecking", "yes");
            session.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
            session.setConfig("server_host_key", known.preferredAmong(session.getConfig("server_host_key")));
            if (!password.isEmpty()) {
                session.setPassword(password.getBytes(UTF_8));
            }
            session.setServerAliveInterval(TIMEOUT_MILLIS);
            session.setServerAliveCountMax(UNANSWERED_PINGS);
            session.connect(TIMEOUT_MILLIS);
            return session;
        } catch (JSchException e) {
            throw known.refused()
                    .map(fingerprint ->
                            new CallException(("The server %s:%d has the key %s, which is not the connection's"
                                            + " 'hostKey'. Fix: make sure that it is the server's own, and set 'hostKey' to it.")
                                    .formatted(host, port, fingerprint)))
                    .orElseGet(() -> CallException.because("Cannot log in as " + this, e));
        }
    }

    private void addKey(JSch client) {
        if (privateKey.isBlank()) {
            return;
        }
        try {
            byte[] key = (privateKey.strip() + "\n").getBytes(UTF_8);
            client.addIdentity("privateKey", key, null, passphrase.isEmpty() ? null : passphrase.getBytes(UTF_8));
            if (client.getIdentityRepository().getIdentities().get(0).isEncrypted()) {
                throw new CallException("The connection's 'passphrase' is missing or does not open its 'privateKey'.");
            }
        } catch (JSchException e) {
            throw new CallException(
                    "The connection's 'privateKey' cannot be read. Fix: give the whole text of the key's"
                            + " file, with its line ends, and its 'passphrase' if it has one.");
        }
    }

    @Override
    public String toString() {
        return user + "@" + host + ":" + port;
    }
}
