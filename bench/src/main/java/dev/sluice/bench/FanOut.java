package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The same jobs written out one by one and as a {@code forEach}, in turns, so that neither has the warmer server. */
final class FanOut {
    private static final String JOB =
            "  - {name: job%s, type: command, %sconfig: {command: \"sh -c 'exec date' %s\"}}\n";

    private static final String LIST = """
            nodes:
              - name: list
                type: shell
                config:
                  script: |
                    echo '{"items": %s}' > "$JOB_OUTPUT_PROP_FILE"
            """;

    private FanOut() {}

    static String measure(Server server, int jobs, int rounds) throws InterruptedException {
        String list = IntStream.range(0, jobs).mapToObj(Integer::toString).collect(joining(",", "[", "]"));
        String project = server.deploy(Map.of(
                "fan",
                IntStream.range(0, jobs).mapToObj(n -> JOB.formatted(n, "", n)).collect(joining("", "nodes:\n", "")),
                "forEach",
                LIST.formatted(list) + JOB.formatted("", "dependsOn: [list], forEach: '${list:items}', ", "${item}")));
        var lines = new StringJoiner(System.lineSeparator());
        for (int round = 1; round <= rounds; round++) {
            lines.add("Round %d of %d jobs: %.0f a second written out, %.0f a second as a forEach"
                    .formatted(
                            round, jobs, rate(server, project, "fan", jobs), rate(server, project, "forEach", jobs)));
        }
        return lines.toString();
    }

    private static double rate(Server server, String project, String flow, int jobs) throws InterruptedException {
        Instant submitted = Instant.now();
        long run = server.post(RunView.class, RunRequest.of(project, flow), "/runs")
                .id();
        Server.await(
                "the run to end",
                () -> server.get(RunView.class, "/runs/{run}", run).status().isFinal());
        long millis = Duration.between(submitted, Instant.now()).toMillis();
        long succeeded = Stream.of(server.get(NodeView[].class, "/runs/{run}/nodes", run))
                .filter(node -> node.status() == Status.SUCCEEDED && node.name().matches("job.+"))
                .count();
        Server.check(succeeded == jobs, "Only %d jobs succeeded.", succeeded);
        return 1000.0 * jobs / millis;
    }
}
