package dev.sluice.jobs.ssh;

import dev.sluice.connectors.ssh.SshServer;
import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.type.Connection;
import dev.sluice.jobs.type.ConnectionKind;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;

/** The kind of connection for an account on another machine. */
public final class Ssh implements ConnectionKind {
    static final String KIND = "ssh";

    @Override
    public String name() {
        return KIND;
    }

    @Override
    public Launch test(JobContext job, Connection connection) throws IOException {
        return ChildJvm.launch(job, server(connection));
    }

    static SshServer server(Connection connection) {
        return new SshServer(
                connection.require("host").strip(),
                connection.port(22),
                connection.require("user").strip(),
                connection.get("password", ""),
                connection.get("privateKey", ""),
                connection.get("passphrase", ""),
                connection.get("hostKey", ""));
    }
}
