package dev.sluice.cli;

import dev.sluice.standalone.cluster.LocalCluster;
import dev.sluice.standalone.installation.Role;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The entry point of {@code deploy/local/cluster}. */
@Command(
        name = "cluster",
        description = "Runs every part of Sluice as a process of its own on this machine.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Sluice.Version.class)
final class ClusterCommand {
    @Spec
    private CommandSpec spec;

    public static void main(String[] args) {
        Sluice.execute(new ClusterCommand(), args);
    }

    @Command(description = "Starts the cluster, and returns when it can take runs.")
    void up(
            @Parameters(paramLabel = "DIR", description = "Where everything is kept.") Path folder,
            @Mixin ServingOptions serving,
            @Option(names = "--schedulers", paramLabel = "N", defaultValue = "1", description = "Default: 1.")
                    int schedulers,
            @Option(names = "--executors", paramLabel = "N", defaultValue = "1", description = "Default: 1.")
                    int executors,
            @Option(names = "--gateways", paramLabel = "N", defaultValue = "1", description = "Default: 1.")
                    int gateways,
            @Option(names = "--project-services", paramLabel = "N", defaultValue = "1", description = "Default: 1.")
                    int projects,
            @Option(names = "--log-services", paramLabel = "N", defaultValue = "1", description = "Default: 1.")
                    int logs)
            throws IOException {
        var counts = Map.of(
                Role.GATEWAY,
                gateways,
                Role.PROJECT,
                projects,
                Role.SCHEDULER,
                schedulers,
                Role.EXECUTOR,
                executors,
                Role.LOG,
                logs);
        if (Collections.min(counts.values()) < 1) {
            throw new ParameterException(spec.commandLine(), "A cluster needs at least one of each service.");
        }
        try (var cluster = LocalCluster.create(folder, out())) {
            cluster.up(serving.port, counts, serving.rotateKey, serving.settings());
        }
    }

    @Command(description = "Stops every process, and keeps the data.")
    void down(@Parameters(paramLabel = "DIR") Path folder) throws IOException {
        try (var cluster = LocalCluster.existing(folder, out())) {
            cluster.down();
        }
    }

    @Command(description = "Starts one process again, and returns when it is ready.")
    void start(
            @Parameters(paramLabel = "DIR") Path folder,
            @Parameters(paramLabel = "NAME", description = "Such as scheduler-1, executor-2, kafka or postgres.")
                    String name)
            throws IOException {
        try (var cluster = LocalCluster.forMember(folder, name, out())) {
            cluster.start(name);
        }
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
