package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A project in which everything has the same size: so many jobs in its main flow, other flows with a schedule each, past
 * runs, items, approvals, dates to backfill and hundreds of lines in a log. It has {@link Surroundings}.
 *
 * @param run of the main flow, in which the last job has failed
 * @param loudRun of the flow whose one job, {@code talk}, has the log
 * @param askingRun which waits for the approvals, and so is unfinished
 */
record Fixture(int size, String project, byte[] zip, long run, long loudRun, long askingRun) {
    static final String MAIN = "main";
    static final LocalDate FIRST_DATE = LocalDate.of(2015, 1, 1);

    private static final int CLIENTS = 4;
    private static final int RUNS_OF_MAIN = 10;
    private static final String SCHEDULED = """
            schedules: [{name: daily, cron: '%d 3 * * *', start: 2015-01-01, catchup: none}]
            nodes: [{name: work, type: noop, owner: nobody, config: {day: '${run.date}'}}]
            """;

    private static final String PAST_RUN = """
            {"execution": 1{round}%04d, "request": {"project": "{project}", "flow": "flow5"}, "submittedBy": "admin",
             "submittedAt": "2020-01-01T00:00:00Z", "endedAt": "2020-01-01T00:01:00Z", "status": "SUCCEEDED",
             "attempts": [{"job": "work", "number": 0, "status": "SUCCEEDED", "endedAt": "2020-01-01T00:01:00Z"}]}
            """;

    static Fixture create(Server server, int size) throws InterruptedException {
        var flows = new HashMap<String, String>();
        IntStream.range(0, size).forEach(n -> flows.put("flow" + n, SCHEDULED.formatted(n % 60)));
        flows.put(
                MAIN,
                Shape.tangle(MAIN, size, System.nanoTime())
                        .asYaml(job -> job.equals(MAIN)
                                ? Map.of("type", "command", "command", "false")
                                : Shape.NOOP.apply(job)));
        flows.put(
                "loud",
                "nodes: [{name: talk, type: command, config: {command: 'seq -f line-%%.0f-of-the-log %d'}}]"
                        .formatted(100 * size));
        flows.put(
                "items",
                "config: {all: '%s'}%nnodes: [{name: each, type: noop, forEach: '${all}'}]"
                        .formatted(IntStream.range(0, size)
                                .mapToObj(n -> "item" + n)
                                .collect(joining(","))));
        flows.put(
                "asking",
                IntStream.range(0, size)
                        .mapToObj("  - {name: ask%d, type: wait, config: {approval: 'Go on?'}}%n"::formatted)
                        .collect(joining("", "nodes:\n", "")));
        String project = server.createProject();
        byte[] zip = Zips.ofFlows(flows);
        server.upload(project, zip);
        Surroundings.create(server, project, size);
        Clients.run(
                CLIENTS,
                client -> IntStream.range(0, size / CLIENTS)
                        .mapToObj(n -> server.submit(project, "flow" + n % 10))
                        .toList());
        server.put(
                Map.of("recipients", Map.of("FAILURE", List.of(project + "-0"))),
                "/alerts/defaults?project={project}",
                project);
        long run = 0;
        for (int i = 0; i < RUNS_OF_MAIN; i++) {
            run = server.awaitEnd(server.submit(project, MAIN)).id();
        }
        long loudRun = server.awaitSuccess(server.submit(project, "loud")).id();
        return new Fixture(size, project, zip, run, loudRun, server.submit(project, "asking"));
    }

    /** A tenth of the size. */
    private String pastRuns() {
        return IntStream.range(0, size / 10).mapToObj(PAST_RUN::formatted).collect(joining(",", "[", "]"));
    }

    /** Fills in {@code {project}} and the like. */
    String fill(String text) {
        return text.replace("{pastRuns}", pastRuns())
                .replace("{project}", project)
                .replace("{run}", Long.toString(run))
                .replace("{loudRun}", Long.toString(loudRun))
                .replace("{askingRun}", Long.toString(askingRun))
                .replace("{last}", Integer.toString(size - 1))
                .replace("{lines}", Integer.toString(100 * size))
                .replace("{size}", Integer.toString(size))
                .replace("{firstDate}", FIRST_DATE.toString())
                .replace("{lastDate}", FIRST_DATE.plusDays(size - 1L).toString());
    }
}
