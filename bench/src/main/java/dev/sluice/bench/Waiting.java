package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.wait.EventReceipt;
import dev.sluice.contracts.wait.EventRequest;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Half the jobs wait for a time and half for an event, ten to a run. At the end the event shows that they still did. */
@Command(name = "waiting", description = "The slots and processor time of many jobs that wait for a time or an event")
final class Waiting extends Benchmark {
    private static final int JOBS_PER_RUN = 10;
    private static final String JOB = "  - {name: wait%d, type: wait, config: {%s}}\n";

    @Mixin
    private final ServerProcess process = new ServerProcess();

    @Option(names = "--jobs", defaultValue = "10000")
    private int jobs;

    @Option(names = "--seconds", defaultValue = "40", description = "To measure for")
    private int seconds;

    @Override
    void measure(Server server) throws InterruptedException {
        Server.check(jobs > 0 && jobs % JOBS_PER_RUN == 0, "--jobs has to be a multiple of %d.", JOBS_PER_RUN);
        String without = process.usageOver(seconds);
        String project = server.deploy(Map.of(
                "waits",
                IntStream.range(0, JOBS_PER_RUN)
                        .mapToObj(n -> JOB.formatted(n, n % 2 == 0 ? "time: 12h" : "event: go"))
                        .collect(joining("", "overlap: allow\nnodes:\n", ""))));
        List<Long> runs = Stream.generate(() -> server.submit(project, "waits"))
                .limit(jobs / JOBS_PER_RUN)
                .toList();
        try {
            Server.await("all jobs to wait", () -> countWaiting(server, runs) == jobs);
            String with = process.usageOver(seconds);
            int slots = Stream.of(server.get(ExecutorView[].class, "/executors"))
                    .mapToInt(ExecutorView::busy)
                    .sum();

            Instant posted = Instant.now();
            int met = server.post(
                            EventReceipt.class,
                            new EventRequest("go", null, null),
                            "/projects/{project}/events",
                            project)
                    .met();
            long millis = Duration.between(posted, Instant.now()).toMillis();
            Server.check(met == jobs / 2, "The event met %d waits.", met);
            long left = countWaiting(server, runs);
            Server.check(left == jobs / 2, "%d jobs are still waiting for their time.", left);
            report(
                    "Without waits: %s%nWith %d jobs waiting, in %d slots: %s%nOne event met %d of them in %d ms",
                    without, jobs, slots, with, met, millis);
        } finally {
            runs.forEach(server::kill);
        }
    }

    private static long countWaiting(Server server, List<Long> runs) {
        return runs.stream()
                .flatMap(run -> Stream.of(server.get(NodeView[].class, "/runs/{run}/nodes", run)))
                .filter(node -> node.status() == Status.RUNNING
                        && String.valueOf(node.reason()).startsWith("waiting for"))
                .count();
    }
}
