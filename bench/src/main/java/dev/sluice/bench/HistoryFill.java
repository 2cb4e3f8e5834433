package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.RunView;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.core.io.ClassPathResource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Unlike the other commands it leaves its projects, because the history is dear to make. */
@Command(
        name = "history-fill",
        description = "Gives a new standalone server two years of runs, and one that has been paused for 40 days."
                + " Start the server with --set sluice.limits.run-age=1000d.")
final class HistoryFill extends Benchmark {
    private static final int PROJECTS = 100;
    private static final String PAUSED = """
            nodes:
              - {name: first, type: command, config: {command: sleep 2}}
              - {name: second, type: noop, dependsOn: [first]}
            """;

    @Mixin
    private SchedulerDatabase database = new SchedulerDatabase();

    @Option(names = "--runs", defaultValue = "2000000")
    private int runs;

    @Override
    void measure(Server server) throws IOException, InterruptedException {
        Server.check(server.countRuns(false) == 0, "The server has %d runs already.", server.countRuns(false));
        for (int number = 0; number < PROJECTS; number++) {
            server.post(ProjectView.class, new NewProject("history-" + number, null), "/projects");
            server.upload("history-" + number, Zips.ofFlows(flowsOf(number)));
        }
        long model = server.awaitSuccess(server.submit("history-0", "poll")).id();
        long paused = server.submit("history-0", "paused");
        server.post(RunView.class, Map.of(), "/runs/{run}/pause", paused);

        Server.await(
                "its first job to end",
                () -> server.get(AttemptView[].class, "/runs/{run}/attempts?job=first", paused)[0]
                        .status()
                        .isFinal());

        long began = System.nanoTime();
        database.execute(
                // The new epoch has the leader read its tables again.
                """
                update leader set epoch = epoch + 1, last_run = %d;
                update run set submitted_at = now() - interval '40 days', entered_at = now() - interval '40 days',
                    started_at = now() - interval '40 days' where id = %d
                """.formatted(paused + runs, paused),
                "set bench.runs = %d; set bench.model = %d; set bench.last_run = %d".formatted(runs, model, paused),
                new ClassPathResource("history.sql", getClass()).getContentAsString(UTF_8),
                "vacuum analyze run, attempt, run_event");
        Server.check(server.countRuns(false) == runs + 2, "There are %d runs.", server.countRuns(false));
        report("%d runs were written in %.0f s", runs, Timings.since(began) / 1000);
    }

    private static Map<String, String> flowsOf(int project) {
        var flows = new HashMap<>(project == 1 ? Map.of("wide", jobs(200)) : Map.of("poll", jobs(1), "paused", PAUSED));
        List.of("load_orders", "load_users", "report", "export").forEach(flow -> flows.put(flow, jobs(1)));
        return flows;
    }

    private static String jobs(int count) {
        return IntStream.range(0, count)
                .mapToObj("  - {name: job%d, type: noop}\n"::formatted)
                .collect(joining("", "nodes:\n", ""));
    }
}
