package dev.sluice.jobs.ssh;

import dev.sluice.connectors.ssh.RemoteScript;
import dev.sluice.flow.properties.Settings;
import dev.sluice.jobs.child.ChildJob;
import dev.sluice.jobs.child.ChildJvm;
import dev.sluice.jobs.shell.BoundScript;
import dev.sluice.jobs.type.JobContext;
import dev.sluice.jobs.type.Launch;
import java.io.IOException;

/** Runs {@code script} as the type {@code shell} does, on the connection's machine. */
public final class SshJob implements ChildJob {

    @Override
    public String name() {
        return "ssh";
    }

    @Override
    public Launch prepare(JobContext job) throws IOException {
        Settings settings = job.properties().settings();
        var server = Ssh.server(job.connection(settings.require("connection"), Ssh.KIND));
        BoundScript script = BoundScript.of(settings, "script");
        var assignments = new StringBuilder();
        job.portableVariables().forEach((name, value) -> assignments.append(BoundScript.export(name, value)));
        return ChildJvm.launch(job, new RemoteScript(server, script.text(), assignments + script.assignments()));
    }
}
