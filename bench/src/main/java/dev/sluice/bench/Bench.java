package dev.sluice.bench;

import java.net.URI;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code java -jar bench/target/sluice-bench-exec.jar --url URL --password PASSWORD BENCHMARK} */
@Command(
        name = "bench",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = CommandLine.ScopeType.INHERIT,
        subcommands = {
            Headline.class,
            LargeRuns.class,
            Crowd.class,
            Soak.class,
            HistoryFill.class,
            History.class,
            HistoryPurge.class,
            Logs.class,
            LargeProjects.class,
            Features.class,
            Lateness.class,
            Burst.class,
            Idle.class,
            Waiting.class,
            FanOut.class,
            Streams.Measurement.class,
        })
public final class Bench {
    @Option(names = "--url", required = true, description = "Of a server that has nothing else to do")
    private URI url;

    @Option(names = "--user", defaultValue = "admin")
    private String user;

    @Option(
            names = "--password",
            required = true,
            defaultValue = "${env:SLUICE_PASSWORD}",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "By default SLUICE_PASSWORD")
    private String password;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    Server logIn() {
        return new Server(url, user, password);
    }
}
