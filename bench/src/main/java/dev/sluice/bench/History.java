package dev.sluice.bench;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.run.RunGrid;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.user.NewUser;
import dev.sluice.contracts.user.UserView;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.core.ParameterizedTypeReference;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Times each read by itself, and goes round them all so that none is served by what it has just read. */
@Command(name = "history", description = "Lists, filters and grids over the runs that history-fill has made")
final class History extends Benchmark {
    private static final ParameterizedTypeReference<Page<RunView>> RUNS = new ParameterizedTypeReference<>() {};
    private static final Set<String> READABLE = Set.of("history-1", "history-2", "history-3");

    private record Read(String name, Runnable call, Timings timings) {}

    @Option(names = "--rounds", defaultValue = "20", description = "After one to warm up")
    private int rounds;

    @Option(names = "--slowest", defaultValue = "10", description = "How many reads to name")
    private int slowest;

    private final List<Read> reads = new ArrayList<>();

    @Override
    void measure(Server admin) {
        String name = "reader-" + UUID.randomUUID();
        String password = UUID.randomUUID().toString();
        admin.post(UserView.class, new NewUser(name, password, null, null, null, null), "/users");
        var grant = new Grant(Grant.Kind.USER, name, List.of(Permission.READ, Permission.EXECUTE));
        READABLE.forEach(project -> admin.put(grant, "/projects/{project}/grants", project));
        try (Server reader = admin.as(name, password)) {
            long runs = admin.countRuns(false);
            addLists(admin, reader, runs);
            addOthers("admin", admin, "history-0", "poll", runs / 5);
            addOthers("reader", reader, "history-2", "report", runs / 100);
            run(runs);
        } finally {
            READABLE.forEach(
                    project -> admin.delete("/projects/{project}/grants?kind=USER&name={name}", project, name));
            admin.delete("/users/{name}", name);
        }
    }

    private void run(long runs) {
        var first = new Timings();
        var firstByName = new HashMap<String, Double>();
        reads.forEach(read -> firstByName.put(read.name(), Timings.of(read.call())));
        firstByName.values().forEach(first::add);
        var all = new Timings();
        for (int round = 0; round < rounds; round++) {
            reads.forEach(read -> all.time(() -> read.timings().time(read.call())));
        }
        report("%d different reads of %d runs, the first time: %s. The slowest:", reads.size(), runs, first);
        firstByName.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(slowest)
                .forEach(read -> report("  %s: %.1f ms", read.getKey(), read.getValue()));
        report("Then %d times each: %s. The slowest:", rounds, all);
        reads.stream()
                .sorted(Comparator.comparingDouble(read -> -read.timings().median()))
                .limit(slowest)
                .forEach(read -> report("  %s: %s", read.name(), read.timings()));
    }

    private void addLists(Server admin, Server reader, long runs) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.DAYS);
        String month = "from=%s&to=%s".formatted(now.minus(Duration.ofDays(530)), now.minus(Duration.ofDays(500)));
        String year = "from=" + now.minus(Duration.ofDays(400));
        String dates = "dateTo=" + now.minus(Duration.ofDays(200));
        String day = now.minus(Duration.ofDays(600)).toString().substring(0, 10);
        List<String> some = List.of(
                "",
                "unfinished=true",
                "status=PAUSED",
                "status=FAILED",
                "status=KILLED",
                "status=FAILED,KILLED,RUNNING",
                "submittedBy=etl",
                "submittedBy=analyst7",
                "submittedBy=auditor",
                "origin=BACKFILL",
                "origin=AFTER_FLOW",
                "text=e",
                "text=q",
                "text=qz",
                "text=对账",
                "text=orders",
                "text=quarterly close",
                "text=" + day,
                "project=history-0",
                "project=history-2",
                "project=history-3",
                "project=history-50&status=FAILED",
                "flow=report",
                "project=history-0&flow=poll",
                "project=history-2&flow=export&status=SUCCEEDED",
                "project=history-0&flow=poll&text=qz",
                "project=history-2&submittedBy=analyst7&text=load",
                "schedule=1000002",
                "schedule=1000000&status=KILLED",
                "backfill=1000003",
                "skip=10000");
        List<String> none = List.of(
                "text=~",
                "text=zz",
                "text=no such run",
                "submittedBy=nobody",
                "submittedBy=auditor&text=qz",
                "project=history-0&flow=poll&status=FAILED",
                "text=e&origin=CATCH_UP");
        for (String filter : Stream.concat(some.stream(), none.stream()).toList()) {
            for (String more : List.of("", "cursor=" + runs / 3, month, year, dates)) {
                var query = RunQuery.of(filter + "&" + more);
                Boolean expected = none.contains(filter) ? Boolean.FALSE : more.isEmpty() ? Boolean.TRUE : null;
                add("admin " + query, () -> {
                    boolean found = !list(admin, query).isEmpty();
                    Server.check(expected == null || expected == found, "A wrong answer to %s", query);
                });
                if (READABLE.contains(query.parameters().getOrDefault("project", "history-1"))) {
                    add(
                            "reader " + query,
                            () -> Server.check(
                                    list(reader, query).stream()
                                            .map(RunView::project)
                                            .allMatch(READABLE::contains),
                                    "The reader saw too much for %s",
                                    query));
                }
            }
        }
    }

    private static List<RunView> list(Server server, RunQuery query) {
        List<RunView> runs = server.api()
                .get()
                .uri("/runs?" + query)
                .retrieve()
                .requiredBody(RUNS)
                .items();
        Server.check(runs.stream().allMatch(query::admits), "A run does not fit %s", query);
        return runs;
    }

    private void addOthers(String who, Server server, String project, String flow, long deep) {
        Ajax ajax = server.ajax();
        String flowOf = "project=%s&flow=%s".formatted(project, flow);
        for (long start : List.of(0L, deep)) {
            add("%s fetchFlowExecutions %s&start=%d".formatted(who, flowOf, start), () -> {
                JsonNode page = ajax.call("/manager?ajax=fetchFlowExecutions&length=25&start=" + start + "&" + flowOf);
                Server.check(page.required("executions").size() == 25, "A short page: %s", page);
            });
        }
        add(
                who + " fetchLastSuccessfulFlowExecution",
                () -> ajax.call("/manager?ajax=fetchLastSuccessfulFlowExecution&" + flowOf)
                        .required("execId"));
        add(who + " getRunning", () -> ajax.call("/executor?ajax=getRunning&" + flowOf));
        add(who + " overview", () -> server.get(JsonNode.class, "/overview"));
        for (String grid : List.of(flowOf, flowOf + "&cursor=" + deep, "project=history-1&flow=wide")) {
            add(who + " grid " + grid, () -> {
                int shown = server.get(RunGrid.class, "/runs/grid?limit=100&" + grid)
                        .runs()
                        .size();
                Server.check(shown == 100, "A grid has %d runs.", shown);
            });
        }
    }

    private void add(String name, Runnable call) {
        reads.add(new Read(name, call, new Timings()));
    }
}
