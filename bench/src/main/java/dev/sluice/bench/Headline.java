package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The time runs from the first request until the last job's own stamp, so polling is no part of it. */
@Command(
        name = "headline",
        description =
                "Real jobs in four shapes, through Azkaban's API, beside make -j. Run it on the server's machine.")
final class Headline extends Benchmark {
    /**
     * @param flows each has a client of its own
     * @param rounds a sample is their median
     */
    private record Workload(String title, List<Shape> flows, int runsEach, int rounds, boolean isRate) {
        int jobs() {
            return runsEach * flows.stream().mapToInt(Shape::jobs).sum();
        }

        double figure(double millis) {
            return isRate ? 1000 * jobs() / millis : millis / jobs();
        }
    }

    private static final List<Workload> WORKLOADS = List.of(
            new Workload("A chain of 100 jobs", List.of(Shape.chain("chain", 100)), 1, 1, false),
            new Workload("A fan of 500 jobs", List.of(Shape.fan("fan", 502)), 1, 1, true),
            new Workload(
                    "200 runs of three jobs, from eight clients",
                    IntStream.range(0, 8)
                            .mapToObj(n -> Shape.chain("client" + n, 3))
                            .toList(),
                    25,
                    1,
                    true),
            new Workload("From a submit to its first job", List.of(Shape.chain("only", 1)), 1, 20, false));

    private interface Round {
        /** Returns once its work has ended. */
        Done play() throws IOException, InterruptedException;
    }

    private record Done(Instant began, Map<Long, Shape> runs) {}

    @Option(names = "--samples", defaultValue = "5", description = "After one to warm up")
    private int samples;

    @Override
    void measure(Server server) throws IOException, InterruptedException {
        report("%-44s %10s %10s %-8s %6s", "Workload", "Sluice", "make -j", "", "Ratio");
        for (Workload work : WORKLOADS) {
            try (var ledger = new Ledger()) {
                double sluice = median(work, ledger, onServer(server, work, ledger));
                double make = median(work, ledger, withMake(work, ledger));
                String unit = work.isRate() ? "jobs/s" : "ms a job";
                report("%-44s %10.2f %10.2f %-8s %6.2f", work.title(), sluice, make, unit, sluice / make);
            }
        }
    }

    private double median(Workload work, Ledger ledger, Round round) throws IOException, InterruptedException {
        sample(work, ledger, round);
        var millis = new Timings();
        for (int i = 0; i < samples; i++) {
            millis.add(sample(work, ledger, round));
        }
        return work.figure(millis.median());
    }

    private static double sample(Workload work, Ledger ledger, Round round) throws IOException, InterruptedException {
        var millis = new Timings();
        for (int i = 0; i < work.rounds(); i++) {
            ledger.clear();
            // So that no timer of the server is always met at the same point.
            Thread.sleep(ThreadLocalRandom.current().nextInt(20, 100));
            Done done = round.play();
            millis.add(Duration.between(done.began(), ledger.lastStampOf(done.runs()))
                            .toNanos()
                    / 1e6);
        }
        return millis.median();
    }

    private static Round onServer(Server server, Workload work, Ledger ledger) {
        var files = new HashMap<>(Map.of(Ledger.SCRIPT, ledger.script()));
        work.flows()
                .forEach(flow -> files.putAll(flow.asJobFiles(
                        job -> Map.of("type", "command", "command", Ledger.command("${azkaban.flow.execid}", job)))));
        String project = server.createProject();
        Ajax ajax = server.ajax();
        ajax.upload(project, Zips.of(files));
        return () -> {
            var runs = new ConcurrentHashMap<Long, Shape>();
            List<Instant> began = Clients.run(work.flows().size(), client -> {
                Shape flow = work.flows().get(client);
                Instant first = Instant.now();
                for (int i = 0; i < work.runsEach(); i++) {
                    runs.put(ajax.execute(project, flow.name()), flow);
                }
                return first;
            });
            // Without a call, unless it takes so long that a run may have failed.
            Instant patience = Instant.now().plusSeconds(10);
            Server.await(
                    "the jobs' stamps",
                    () -> ledger.lines().size() >= work.jobs() || Instant.now().isAfter(patience));
            for (long run : runs.keySet()) {
                server.awaitSuccess(run);
            }
            return new Done(Collections.min(began), runs);
        };
    }

    private static Round withMake(Workload work, Ledger ledger) throws IOException {
        var runs = new HashMap<Long, Shape>();
        Collections.nCopies(work.runsEach(), work.flows()).stream()
                .flatMap(List::stream)
                .forEach(flow -> runs.put((long) runs.size(), flow));
        var rules = new ArrayList<String>();
        runs.forEach((run, flow) -> {
            rules.add("all: " + flow.name() + "." + run);
            flow.parents().forEach((job, parents) -> {
                List<String> needs =
                        parents.stream().map(parent -> parent + "." + run).toList();
                rules.add(job + "." + run + ": " + String.join(" ", needs));
                rules.add("\t" + Ledger.command(run.toString(), job));
            });
        });
        Files.write(ledger.folder().resolve("Makefile"), rules);
        var make = new ProcessBuilder("make", "--jobs", "--no-builtin-rules", "--silent")
                .directory(ledger.folder().toFile())
                .inheritIO();
        return () -> {
            Instant began = Instant.now();
            int exitCode = make.start().waitFor();
            Server.check(exitCode == 0, "make exited with %d.", exitCode);
            return new Done(began, runs);
        };
    }
}
