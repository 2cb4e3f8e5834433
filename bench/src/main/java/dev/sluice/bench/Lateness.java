package dev.sluice.bench;

import dev.sluice.contracts.run.RunView;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** From a due time to the moment at which the job's own process reads the clock. No run is left out as a warm-up. */
@Command(
        name = "lateness",
        description = "How long after its due time a scheduled job reads the clock. Run it on the server's machine.")
final class Lateness extends Benchmark {
    private static final Pattern STAMP = Pattern.compile("stamp=(\\d+\\.\\d{9})");
    private static final String FLOW = """
            schedules:
              - {name: tick, every: 1s, date: due, start: '%s', end: '%s'}
            nodes:
              - {name: stamp, type: command, config: {command: 'date +stamp=%%s.%%N'}}
            """;

    @Option(names = "--runs", defaultValue = "120", description = "One a second")
    private int runs;

    @Override
    void measure(Server server) throws InterruptedException {
        Instant first = Instant.now().plusSeconds(10).truncatedTo(ChronoUnit.SECONDS);
        Instant last = first.plusSeconds(runs - 1);
        String project = server.deploy(Map.of("tick", FLOW.formatted(first, last)));
        Server.sleepUntil(last.plusSeconds(2));
        Server.await("the runs to end", () -> server.countRuns(true) == 0);

        List<RunView> made = server.runs(project);
        Server.check(made.size() == runs, "There are %d runs.", made.size());
        var late = new Timings();
        made.forEach(run -> late.add(millisLate(server, run)));
        report("%d scheduled jobs read the clock after their due time by %s", runs, late);
    }

    private static double millisLate(Server server, RunView run) {
        var stamp = STAMP.matcher(server.log(run.id(), "stamp"));
        Server.check(stamp.find(), "Run %d has no time stamp in its log. The job needs GNU date.", run.id());
        var read = Ledger.instantOf(stamp.group(1));
        return Duration.between(run.dates().due(), read).toNanos() / 1e6;
    }
}
