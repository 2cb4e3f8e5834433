package dev.sluice.bench;

import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** What users feel while retention deletes the runs that {@link HistoryFill} has made. */
@Command(
        name = "history-purge",
        description =
                "Schedules and reads while a long history is deleted. After history-fill, start the server again with"
                        + " --set sluice.limits.run-age=30d --set sluice.scheduler.purge-interval=10s.")
final class HistoryPurge extends Benchmark {
    private static final String OLD = "from run where ended_at < now() - interval '31 days'";
    private static final String FLOW = """
            overlap: allow
            schedules: [{name: tick, cron: '%s', date: due, catchup: all}]
            nodes: [{name: tick, type: command, config: {command: 'true'}}]
            """;

    @Mixin
    private SchedulerDatabase database = new SchedulerDatabase();

    @Option(names = "--seconds", defaultValue = "3600", description = "Stops by then, even if runs are left")
    private int seconds;

    private final Timings running = new Timings();
    private final Timings firstPage = new Timings();

    @Override
    void measure(Server server) throws InterruptedException {
        long before = database.number("select count(*) from run_stub");
        Server.await("retention to begin", () -> database.number("select count(*) from run_stub") > before);
        String project =
                server.deploy(Map.of("minute", FLOW.formatted("0 * * * * ?"), "second", FLOW.formatted("* * * * * ?")));
        long began = System.nanoTime();
        long atFirst = database.number("select count(*) from run_stub");
        Ajax ajax = server.ajax();
        long paused = read(ajax);
        for (int second = 1;
                Timings.since(began) < 1000.0 * seconds && (second % 10 != 0 || areOldRunsLeft());
                second++) {
            Server.check(read(ajax) == paused, "Run %d is no longer the unfinished one.", paused);
            Thread.sleep(1000);
        }
        long deleted = database.number("select count(*) from run_stub") - atFirst;
        double took = Timings.since(began) / 1000;
        Server.await("a run for each second", () -> server.runs(project).size() >= (int) took + (int) took / 60);
        List<RunView> fired = server.runs(project);

        Server.check(server.run(paused).status() == Status.PAUSED, "Run %d is no longer paused.", paused);
        long orphans = database.number("""
                select count(*) from attempt where not exists (select from run where id = run_id)
                    and not exists (select from run_remains remains where remains.run_id = attempt.run_id)
                """);
        Server.check(orphans == 0, "%d attempts have outlived their runs.", orphans);
        report(
                "%d runs were deleted in %.0f s (%.0f a second), and %d old ones are left; the paused run stays",
                deleted, took, deleted / took, database.number("select count(*) " + OLD));
        for (String flow : List.of("minute", "second")) {
            var late = new Timings();
            for (RunView run :
                    fired.stream().filter(run -> run.flow().equals(flow)).toList()) {
                Instant end =
                        Objects.requireNonNull(server.awaitSuccess(run.id()).endedAt());
                late.add(Duration.between(run.dates().due(), end).toNanos() / 1e6);
            }
            Server.check(
                    late.count() >= (int) took / (flow.equals("minute") ? 60 : 1) - 1, "Runs are missing: %s", flow);
            report(
                    "%d runs, one each %s, had ended after their due time by %s",
                    late.count(), flow, late.count() == 0 ? "nothing" : late);
        }
        report("getRunning took %s", running);
        report("The first page of fetchFlowExecutions took %s", firstPage);
    }

    private boolean areOldRunsLeft() {
        return database.number(
                        "select count(*) from (select %s and submitted_at < now() order by submitted_at limit 1) old"
                                .formatted(OLD))
                > 0;
    }

    /** @return the unfinished run */
    private long read(Ajax ajax) {
        firstPage.time(() -> {
            JsonNode page =
                    ajax.call("/manager?ajax=fetchFlowExecutions&project=history-0&flow=poll&start=0&length=25");
            Server.check(page.required("executions").size() == 25, "A short page: %s", page);
        });
        long began = System.nanoTime();
        JsonNode reply = ajax.call("/executor?ajax=getRunning&project=history-0&flow=paused");
        running.add(Timings.since(began));
        return reply.required("execIds").required(0).asLong();
    }
}
