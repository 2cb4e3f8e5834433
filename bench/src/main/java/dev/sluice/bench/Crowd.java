package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.flow.engine.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "crowd",
        description = "The API and the memory with very many runs queued, then with very many jobs running")
final class Crowd extends Benchmark {
    private static final int CLIENTS = 8;
    private static final int FLOWS = 10;
    private static final int JOBS_PER_RUN = 10;
    private static final Duration WATCH = Duration.ofSeconds(5);
    private static final String QUEUED = """
            overlap: %s
            nodes:
              - {name: work, type: command, pool: %s, config: {command: 'true'}}
            """;

    @Mixin
    private final ServerProcess process = new ServerProcess();

    @Option(names = "--runs", defaultValue = "10000", description = "A multiple of " + CLIENTS)
    private int runs;

    @Option(names = "--jobs", defaultValue = "1000", description = "The executors need that many slots")
    private int jobs;

    @Override
    void measure(Server server) throws IOException, InterruptedException {
        int slots = Stream.of(server.get(ExecutorView[].class, "/executors"))
                .mapToInt(ExecutorView::slots)
                .sum();
        Server.check(slots >= jobs, "Start the server with --set sluice.executor.slots=%d.", jobs);
        report("At first: %s", process.footprint());
        queue(server);
        occupy(server);
        report("Afterwards: %s", process.footprint());
    }

    /** Half of the runs wait for earlier runs of their flow, and half for a pool. */
    private void queue(Server server) throws InterruptedException {
        String pool = "bench-" + System.nanoTime();
        server.put(Map.of("slots", 0), "/pools/{pool}", pool);
        String project = server.deploy(FLOWS, FLOWS, n -> QUEUED.formatted(n % 2 == 0 ? "queue" : "allow", pool))
                .get(0);
        var submits = new Timings();
        List<Long> lasts = Clients.run(
                CLIENTS,
                client -> IntStream.range(0, runs / CLIENTS)
                        .mapToLong(n -> {
                            long began = System.nanoTime();
                            long run = server.submit(project, "flow" + n % FLOWS);
                            submits.add(Timings.since(began));
                            return run;
                        })
                        .max()
                        .orElseThrow());
        Server.check(server.countRuns(true) == runs, "Not all %d runs are unfinished.", runs);
        report("%d runs are queued: %s%n  A submit took %s", runs, process.footprint(), submits);
        var probe = new Probe(server, project, "flow1", lasts.get(0));
        probe.during(() -> Thread.sleep(WATCH.toMillis()));
        probe.during(() -> {
            long began = System.nanoTime();
            server.put(Map.of("slots", 64), "/pools/{pool}", pool);
            awaitSuccesses(server, project, runs);
            report("With the pool open they all succeeded in %.1f s. Meanwhile:", Timings.since(began) / 1000);
        });
        server.delete("/pools/{pool}", pool);
    }

    /** Each job is a process that waits for a lock which this one holds. */
    private void occupy(Server server) throws IOException, InterruptedException {
        Path gate = Files.createTempFile("sluice-bench", ".lock");
        String job = "  - {name: job%d, type: command, config: {command: 'flock --shared " + gate + " true'}}\n";
        String project = server.deploy(Map.of(
                "busy",
                IntStream.range(0, JOBS_PER_RUN)
                        .mapToObj(job::formatted)
                        .collect(joining("", "overlap: allow\nnodes:\n", ""))));
        // It holds the lock until its input ends.
        Process holder = new ProcessBuilder("flock", gate.toString(), "cat").start();
        try {
            holder.getOutputStream().write('\n');
            holder.getOutputStream().flush();
            Server.check(holder.getInputStream().read() == '\n', "%s could not be locked.", gate);
            long began = System.nanoTime();
            List<Long> busy = Stream.generate(() -> server.submit(project, "busy"))
                    .limit(jobs / JOBS_PER_RUN)
                    .toList();
            for (long run : busy) {
                Server.await(
                        "the jobs of run " + run + " to start",
                        () -> Stream.of(server.get(NodeView[].class, "/runs/{run}/nodes", run))
                                .allMatch(node -> node.status() == Status.RUNNING));
            }
            report(
                    "%d jobs are running, after %.1f s: %s",
                    busy.size() * JOBS_PER_RUN, Timings.since(began) / 1000, process.footprint());
            new Probe(server, project, "busy", busy.get(0)).during(() -> Thread.sleep(WATCH.toMillis()));
        } finally {
            holder.getOutputStream().close();
        }
        awaitSuccesses(server, project, jobs / JOBS_PER_RUN);
        Files.delete(gate);
    }

    private static void awaitSuccesses(Server server, String project, int runs) throws InterruptedException {
        Server.await("the runs to end", () -> server.countRuns(true) == 0);
        long succeeded = server.get(RunCount.class, "/runs/count?status=SUCCEEDED&project={project}", project)
                .count();
        Server.check(succeeded == runs, "Only %d runs succeeded.", succeeded);
    }
}
