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
        scope = CommandLine.ScopeType.INHERIT)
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

    @Command(
            description =
                    "How long after its due time a scheduled job reads the clock. Run it on the server's machine.")
    void lateness(@Option(names = "--runs", defaultValue = "120", description = "One a second") int runs)
            throws InterruptedException {
        try (var server = logIn()) {
            System.out.println(Lateness.measure(server, runs));
        }
    }

    @Command(description = "How long it takes to create the runs of many schedules that are due in the same second")
    void burst(@Option(names = "--schedules", defaultValue = "4000") int schedules) throws InterruptedException {
        try (var server = logIn()) {
            System.out.println(Burst.measure(server, schedules));
        }
    }

    @Command(description = "The processor time of a server with many schedules that are not due")
    void idle(
            @Option(names = "--pid", required = true, description = "The server's; its children count too") long pid,
            @Option(names = "--schedules", defaultValue = "100000") int schedules,
            @Option(names = "--seconds", defaultValue = "40", description = "To measure for") int seconds)
            throws InterruptedException {
        try (var server = logIn()) {
            System.out.println(Idle.measure(server, process(pid), schedules, seconds));
        }
    }

    @Command(description = "The slots and processor time of many jobs that wait for a time or an event")
    void waiting(
            @Option(names = "--pid", required = true, description = "The server's; its children count too") long pid,
            @Option(names = "--jobs", defaultValue = "10000") int jobs,
            @Option(names = "--seconds", defaultValue = "40", description = "To measure for") int seconds)
            throws InterruptedException {
        try (var server = logIn()) {
            System.out.println(Waiting.measure(server, process(pid), jobs, seconds));
        }
    }

    private static ProcessHandle process(long pid) {
        return ProcessHandle.of(pid)
                .orElseThrow(() -> new IllegalArgumentException("There is no process " + pid + " on this machine."));
    }

    @Command(name = "for-each", description = "Jobs a second in a forEach, beside the same jobs written out")
    void forEach(
            @Option(names = "--jobs", defaultValue = "10000") int jobs,
            @Option(names = "--rounds", defaultValue = "2") int rounds)
            throws InterruptedException {
        try (var server = logIn()) {
            System.out.println(FanOut.measure(server, jobs, rounds));
        }
    }

    @Command(description = "How soon a status change reaches a stream, and the API's latency while many are open")
    void streams(
            @Option(names = "--streams", defaultValue = "1000") int streams,
            @Option(names = "--changes", defaultValue = "100") int changes)
            throws InterruptedException {
        try (var server = logIn()) {
            System.out.println(Streams.measure(server, streams, changes));
        }
    }

    private Server logIn() {
        return new Server(url, user, password);
    }
}
