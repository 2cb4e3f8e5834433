package dev.sluice.cli;

import dev.sluice.embedded.Loopback;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.TrustedCertificates;
import dev.sluice.standalone.installation.JoinFile;
import dev.sluice.standalone.installation.PublicAddress;
import dev.sluice.standalone.outside.Outside;
import dev.sluice.standalone.server.ExecutorOptions;
import dev.sluice.standalone.server.JoiningExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "executor",
        description = "Run jobs on this machine, for a server on another.",
        footer = {
            "%nThe server needs an outside Kafka. It then writes the join file into its data folder at each start.",
            "sluice executor executor-join.properties --ca-file ca.pem"
        })
final class ExecutorCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "JOIN_FILE", description = "A copy of the server's " + JoinFile.NAME + ".")
    private Path joinFile;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:HOME:-${sys:user.home}}/.sluice/executor",
            description = "Where its identity and its jobs' files are kept (default: ~/.sluice/executor).")
    private Path data;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server, if this machine does not reach it at the address in the join file.")
    private @Nullable String url;

    @Option(
            names = "--ca-file",
            paramLabel = "FILE",
            defaultValue = "${env:SLUICE_CA_FILE}",
            description = "PEM certificates to trust for the server, in place of Java's (default: SLUICE_CA_FILE).")
    private @Nullable Path authorities;

    @Option(names = "--plain-http", description = "Fetch secrets from another machine without TLS.")
    private boolean plainHttp;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where its health and metrics are served (default: ${DEFAULT-VALUE}).")
    private String host = Loopback.HOST;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = ServingOptions.Port.class,
            description = "Their port (default: ${DEFAULT-VALUE}). 0 takes any free one.")
    private int port = 8085;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "A setting, ahead of sluice.properties in the data folder and the join file. May be repeated.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        Outside.refusePasswords(settings);
        var address = PublicAddress.available(host, port);
        settings.put("server.address", address.host().getHostAddress());
        settings.put("server.port", Integer.toString(address.port()));
        if (url != null) {
            settings.put(Service.PROJECT.setting(), url.strip());
        }
        if (authorities != null) {
            settings.put(TrustedCertificates.SETTING, EdgeOptions.readable(authorities, spec.commandLine()));
        }
        JoiningExecutor.serve(
                new ExecutorOptions(joinFile, data, plainHttp, settings),
                spec.commandLine().getOut());
        return ExitCode.OK;
    }
}
