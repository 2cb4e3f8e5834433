package dev.sluice.cli;

import dev.sluice.embedded.Loopback;
import dev.sluice.standalone.server.ServerOptions;
import dev.sluice.standalone.server.Standalone;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "server",
        description = "Run all of Sluice in this process, with its own PostgreSQL and Kafka.",
        footer = {
            "At the first start, user 'admin' gets the password in SLUICE_ADMIN_PASSWORD, or a generated one that"
                    + " is shown once.",
            "sluice server --demo",
            "sluice server --data /var/lib/sluice/data --port 8081"
        })
final class ServerCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private final ServingOptions serving = new ServingOptions();

    @Mixin
    private final EdgeOptions edge = new EdgeOptions();

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen (default: ${DEFAULT-VALUE}). 0.0.0.0 opens the port to other machines.")
    private String host = Loopback.HOST;

    @Mixin
    private final DataOption data = new DataOption();

    @Option(names = "--demo", description = "Upload the example projects and run one.")
    private boolean demo;

    @Option(
            names = "--trust-all-users",
            description = "With no --job-user, run everybody's jobs as the server's OS user, which can read its keys.")
    private boolean trustsAll;

    @Override
    public Integer call() throws IOException {
        Map<String, String> settings = serving.settings();
        settings.putAll(edge.settings(spec.commandLine()));
        if (trustsAll) {
            settings.put("sluice.jobs.trust-all-users", "true");
        }
        Standalone.serve(
                new ServerOptions(host, serving.port, data.folder, demo, serving.rotateKey, settings),
                spec.commandLine().getOut());
        return ExitCode.OK;
    }
}
