package dev.sluice.bench;

import java.time.LocalDate;
import java.time.ZoneOffset;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The processor time of a server and its child processes, such as PostgreSQL: without schedules, then with. */
@Command(name = "idle", description = "The processor time of a server with many schedules that are not due")
final class Idle extends Benchmark {
    private static final int FLOWS_PER_PROJECT = 1000;
    private static final String FLOW = """
            schedules:
              - {name: yearly, cron: '%d %d * %d *', timezone: UTC}
            nodes:
              - {name: work, type: noop}
            """;

    @Mixin
    private final ServerProcess process = new ServerProcess();

    @Option(names = "--schedules", defaultValue = "100000")
    private int schedules;

    @Option(names = "--seconds", defaultValue = "40", description = "To measure for")
    private int seconds;

    @Override
    void measure(Server server) throws InterruptedException {
        report("Without schedules: %s", process.usageOver(seconds));
        int distantMonth = LocalDate.now(ZoneOffset.UTC).plusMonths(6).getMonthValue();
        int active =
                server
                        .deploy(schedules, FLOWS_PER_PROJECT, n -> FLOW.formatted(n % 60, n / 60 % 24, distantMonth))
                        .stream()
                        .mapToInt(project -> server.activeSchedules(project).size())
                        .sum();
        Server.check(active == schedules, "There are %d active schedules.", active);
        report("With %d idle schedules: %s", schedules, process.usageOver(seconds));
    }
}
