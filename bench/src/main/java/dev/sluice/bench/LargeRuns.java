package dev.sluice.bench;

import dev.sluice.contracts.run.NodeView;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Each run is timed from its submit until a read shows it ended, which is after its last row was stored. */
@Command(name = "large", description = "Uploads and runs of very large flows, beside the same shapes at a small size")
final class LargeRuns extends Benchmark {
    private static final Duration POLL = Duration.ofMillis(5);
    private static final int SMALL_ROUNDS = 3;

    @Option(names = "--jobs", defaultValue = "100000", description = "The chain has a tenth of them")
    private int jobs;

    @Option(names = "--small", defaultValue = "1000")
    private int few;

    @Option(names = "--real", description = "A process for each job. Without it they are noop jobs.")
    private boolean real;

    @Override
    void measure(Server server) throws InterruptedException {
        if (!real) {
            Shape tangle = Shape.tangle("tangle", jobs, System.nanoTime());
            timeUpload(server, "one .flow file", Zips.ofFlows(Map.of(tangle.name(), tangle.asYaml(Shape.ECHO))));
            timeUpload(server, ".job files", Zips.of(tangle.asJobFiles(Shape.ECHO)));
            compare(server, size -> Shape.fan("fan", size), jobs);
        }
        compare(server, size -> Shape.tangle("tangle", size, System.nanoTime()), jobs);
        compare(server, size -> Shape.chain("chain", size), jobs / 10);
    }

    private void timeUpload(Server server, String format, byte[] zip) {
        String project = server.createProject();
        report("Upload of %d jobs in %s: %.0f ms", jobs, format, Timings.of(() -> server.upload(project, zip)));
    }

    private void compare(Server server, IntFunction<Shape> shapes, int size) throws InterruptedException {
        Shape large = shapes.apply(size);
        double small = millisPerJob(server, shapes.apply(few), SMALL_ROUNDS);
        double each = millisPerJob(server, large, 1);
        report(
                "A %s of %d %s jobs: %.0f a second, %.3f ms each; %.2f times the cost in one of %d",
                large.name(), size, real ? "real" : "noop", 1000 / each, each, each / small, few);
    }

    private double millisPerJob(Server server, Shape shape, int rounds) throws InterruptedException {
        Function<String, Map<String, String>> keys = real ? Shape.ECHO : Shape.NOOP;
        String project = server.deploy(Map.of(shape.name(), shape.asYaml(keys)));
        var millis = new Timings();
        for (int i = 0; i < rounds; i++) {
            long began = System.nanoTime();
            long run = server.submit(project, shape.name());
            while (!server.run(run).status().isFinal()) {
                // To within a hundredth, without keeping the server busy.
                Thread.sleep(Math.max(POLL.toMillis(), (long) Timings.since(began) / 100));
            }
            millis.add(Timings.since(began));
            checkOrder(shape, List.of(server.get(NodeView[].class, "/runs/{run}/nodes", run)));
            if (real) {
                Server.check(server.log(run, shape.name()).contains(shape.name()), "Run %d left no log.", run);
            }
        }
        return millis.median() / shape.jobs();
    }

    private static void checkOrder(Shape shape, List<NodeView> nodes) {
        Server.check(nodes.size() == shape.jobs(), "The run has %d jobs.", nodes.size());
        var ends = new HashMap<String, Instant>();
        for (NodeView node : nodes) {
            Server.check(node.status() == Status.SUCCEEDED && node.attempt() == 0, "A job went wrong: %s", node);
            ends.put(node.name(), node.endedAt());
        }
        for (NodeView node : nodes) {
            Instant start = Objects.requireNonNull(node.startedAt());
            Server.check(
                    Objects.requireNonNull(shape.parents().get(node.name())).stream()
                            .noneMatch(parent -> start.isBefore(ends.get(parent))),
                    "A job began before its parents had ended: %s",
                    node);
        }
    }
}
