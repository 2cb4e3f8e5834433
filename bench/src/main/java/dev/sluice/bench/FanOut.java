package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.run.NodeView;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The same jobs written out one by one and as a {@code forEach}, in turns, so that neither has the warmer server. */
@Command(name = "for-each", description = "Jobs a second in a forEach, beside the same jobs written out")
final class FanOut extends Benchmark {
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

    @Option(names = "--jobs", defaultValue = "10000")
    private int jobs;

    @Option(names = "--rounds", defaultValue = "2")
    private int rounds;

    @Override
    void measure(Server server) throws InterruptedException {
        String list = IntStream.range(0, jobs).mapToObj(Integer::toString).collect(joining(",", "[", "]"));
        String project = server.deploy(Map.of(
                "fan",
                IntStream.range(0, jobs).mapToObj(n -> JOB.formatted(n, "", n)).collect(joining("", "nodes:\n", "")),
                "forEach",
                LIST.formatted(list) + JOB.formatted("", "dependsOn: [list], forEach: '${list:items}', ", "${item}")));
        for (int round = 1; round <= rounds; round++) {
            report(
                    "Round %d of %d jobs: %.0f a second written out, %.0f a second as a forEach",
                    round, jobs, rate(server, project, "fan", jobs), rate(server, project, "forEach", jobs));
        }
    }

    private static double rate(Server server, String project, String flow, int jobs) throws InterruptedException {
        Instant submitted = Instant.now();
        long run = server.awaitSuccess(server.submit(project, flow)).id();
        long millis = Duration.between(submitted, Instant.now()).toMillis();
        long succeeded = Stream.of(server.get(NodeView[].class, "/runs/{run}/nodes", run))
                .filter(node -> node.status() == Status.SUCCEEDED && node.name().matches("job.+"))
                .count();
        Server.check(succeeded == jobs, "Only %d jobs succeeded.", succeeded);
        return 1000.0 * jobs / millis;
    }
}
