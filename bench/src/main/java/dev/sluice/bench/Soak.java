package dev.sluice.bench;

import static java.util.stream.Collectors.joining;

import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Every round makes a project, uses most features in it, checks how each run ends, and deletes the project. */
@Command(name = "soak", description = "Memory, threads, open files and disk during a long stretch of mixed work")
final class Soak extends Benchmark {
    private static final int READINGS = 10;
    private static final String TICK = """
            schedules: [{name: tick, every: 2s}]
            nodes: [{name: say, type: command, config: {command: 'echo ${run.date}'}}]
            """;
    private static final String FLAKY = """
            deadline: 1h
            nodes:
              - {name: try, type: shell, config: {retries: 1, script: 'seq 2000; [ ${azkaban.job.attempt} -ge 2 ]'}}
            """;
    private static final String SLOW = "nodes: [{name: rest, type: command, config: {command: 'sleep 600'}}]";
    private static final String ITEMS = """
            nodes:
              - {name: signal, type: wait, config: {event: go}}
              - {name: each, type: command, dependsOn: [signal], forEach: [a, b, c], config: {command: 'echo ${item}'}}
            """;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Mixin
    private final ServerProcess process = new ServerProcess();

    @Option(names = "--data", required = true, description = "The server's data folder")
    private Path data = Path.of("");

    @Option(names = "--minutes", defaultValue = "30")
    private int minutes;

    @Option(names = "--every", defaultValue = "PT2S", description = "The least time from one round to the next")
    private Duration every = Duration.ZERO;

    @Override
    void measure(Server server) throws IOException, InterruptedException {
        String lasting = server.deploy(Map.of("tick", TICK));
        Instant began = Instant.now();
        int rounds = 0;
        int failures = 0;
        for (int reading = 1; reading <= READINGS; reading++) {
            Duration elapsed = Duration.ofMinutes(minutes).multipliedBy(reading).dividedBy(READINGS);
            while (Instant.now().isBefore(began.plus(elapsed))) {
                Instant next = Instant.now().plus(every);
                try {
                    round(server, lasting, rounds++);
                } catch (RuntimeException | IOException e) {
                    report("Round %d failed: %s", rounds, e);
                    failures++;
                }
                Server.sleepUntil(next);
            }
            report(
                    "%5.1f min, %d rounds, %d runs: %s%n           KiB on disk: %s",
                    elapsed.toSeconds() / 60.0, rounds, server.countRuns(false), process.footprint(), diskUse());
        }
        Server.check(failures == 0, "%d rounds failed.", failures);
        long ticks = server.runs(lasting).stream()
                .filter(run -> run.status() == Status.SUCCEEDED)
                .count();
        Server.check(ticks >= minutes * 30L - 2, "The schedule had only %d good runs.", ticks);
    }

    private void round(Server server, String lasting, int round) throws IOException, InterruptedException {
        Ajax ajax = server.ajax();
        Shape shape = Shape.tangle("tangle", 10, round);
        String project = server.deploy(
                Map.of(shape.name(), shape.asYaml(Shape.ECHO), "flaky", FLAKY, "slow", SLOW, "items", ITEMS));
        ajax.upload(lasting, Zips.of(Map.of("tick.flow", TICK, "round.txt", "round " + round)));
        long slow = server.submit(project, "slow");
        // Readers that leave without a word, as a closed browser tab does.
        try (InputStream events = open(server, "/events?project=" + project);
                InputStream tail = open(server, "/runs/" + slow + "/log/tail?job=rest")) {
            Server.check(events.read() >= 0 && tail.read() >= 0, "A stream of run %d is empty.", slow);
            long items = server.submit(project, "items");
            server.awaitSuccess(ajax.execute(project, shape.name()));
            server.post(Map.class, Map.of("name", "go"), "/projects/{project}/events", project);
            server.awaitSuccess(items);
            failAndResume(server, project, round % 2 == 0);
        }
        server.kill(slow);
        Server.check(server.awaitEnd(slow).status() == Status.KILLED, "Run %d was not killed.", slow);
        ajax.call("/executor?ajax=fetchexecflow&execid={run}", slow);
        server.get(Map.class, "/overview");
        server.deleteProject(project);
        if (round % 2 == 0) {
            ajax.logOut();
        }
    }

    private static void failAndResume(Server server, String project, boolean resume) throws InterruptedException {
        long run = server.submit(project, "flaky");
        Server.check(server.awaitEnd(run).status() == Status.FAILED, "Run %d did not fail.", run);
        Server.await("the log of run " + run, () -> server.log(run, "try").contains("2000"));
        if (resume) {
            server.awaitSuccess(server.post(RunView.class, Map.of(), "/runs/{run}/resume", run)
                    .id());
        }
    }

    private InputStream open(Server server, String path) throws IOException, InterruptedException {
        HttpResponse<InputStream> reply = http.send(server.request(path), HttpResponse.BodyHandlers.ofInputStream());
        Server.check(reply.statusCode() == 200, "A stream was refused: %s", reply);
        return reply.body();
    }

    /** Files come and go under it, so its complaints and its exit code are of no interest. */
    private String diskUse() throws IOException {
        return new ProcessBuilder("du", "-k", "--max-depth=1")
                .directory(data.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .inputReader()
                .lines()
                .map(line -> line.replaceFirst("(\\d+)\t(?:\\./)?(.*)", "$2 $1").replace(". ", "all "))
                .sorted()
                .collect(joining(", "));
    }
}
