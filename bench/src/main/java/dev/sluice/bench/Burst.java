package dev.sluice.bench;

import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Many flows, each with a daily schedule and a real job, all due in the same second. */
@Command(
        name = "burst",
        description = "How long it takes to create the runs of many schedules that are due in the same second")
final class Burst extends Benchmark {
    private static final int FLOWS_PER_PROJECT = 20;
    private static final String FLOW = """
            schedules:
              - {name: daily, cron: '%d %d %d * * ?', timezone: UTC, catchup: none}
            nodes:
              - {name: work, type: command, config: {command: 'true'}}
            """;

    @Option(names = "--schedules", defaultValue = "4000")
    private int schedules;

    @Override
    void measure(Server server) throws InterruptedException {
        Instant due = Instant.now().plusSeconds(10 + schedules / 160).truncatedTo(ChronoUnit.SECONDS);
        var time = LocalTime.ofInstant(due, ZoneOffset.UTC);
        String flow = FLOW.formatted(time.getSecond(), time.getMinute(), time.getHour());
        List<String> projects = server.deploy(schedules, FLOWS_PER_PROJECT, n -> flow);
        Server.check(Instant.now().isBefore(due), "The uploads were not done by the due time, %s.", due);
        long before = server.countRuns(false);

        Server.sleepUntil(due);
        Server.await("all the runs", () -> server.countRuns(false) - before >= schedules);
        Duration created = Duration.between(due, Instant.now());
        Server.await("the runs to end", () -> server.countRuns(true) == 0);
        Duration ended = Duration.between(due, Instant.now());

        List<RunView> runs = projects.stream()
                .flatMap(project -> server.runs(project).stream())
                .toList();
        long flowsRun = runs.stream()
                .filter(run -> run.dates().due().equals(due) && run.status() == Status.SUCCEEDED)
                .map(run -> List.of(run.project(), run.flow()))
                .distinct()
                .count();
        Server.check(runs.size() == schedules, "There are %d runs.", runs.size());
        Server.check(flowsRun == schedules, "Only %d flows succeeded for that due time.", flowsRun);
        report(
                "%d schedules gave exactly %d runs. All could be read %d ms after the due time, and had ended after %d ms",
                schedules, runs.size(), created.toMillis(), ended.toMillis());
    }
}
