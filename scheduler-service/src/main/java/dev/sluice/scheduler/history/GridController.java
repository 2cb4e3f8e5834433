package dev.sluice.scheduler.history;

import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.RunGrid;
import dev.sluice.contracts.run.RunGrid.GridRun;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Graph;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Runs")
class GridController {
    private static final int MOST_RUNS = 100;
    private static final int MOST_CELLS = 200_000;

    private final RunHistory history;
    private final Catalog catalog;
    private final JdbcClient sql;

    GridController(RunHistory history, Catalog catalog, JdbcClient sql) {
        this.history = history;
        this.catalog = catalog;
        this.sql = sql;
    }

    @GetMapping("/api/v1/runs/grid")
    @Needs(READ)
    @Operation(
            summary = "Show a flow's runs by its jobs, the latest logical date first",
            description =
                    "A page has at most 200,000 cells, so one of a very large flow has fewer runs than asked for.")
    RunGrid getRunGrid(
            @RequestParam String project,
            @RequestParam String flow,
            @RequestParam(defaultValue = "25") int limit,
            @RequestParam @Nullable Long cursor) {
        if (limit < 1 || limit > MOST_RUNS) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "'limit' must be from 1 to %d, not %d.".formatted(MOST_RUNS, limit));
        }
        Project found = catalog.project(project);
        List<RunRow> latest = history.byDate(found.id(), flow, cursor, limit + 1);
        var jobs = new GridJobs();
        // With runs to show, the flow may have left the project.
        if (latest.isEmpty() || catalog.currentVersion(found).plan().flow(flow).isPresent()) {
            jobs.add(catalog.currentVersion(found).graph(flow));
        }
        var runs = new LinkedHashMap<RunRow, Graph>();
        for (RunRow run : latest.subList(0, Math.min(limit, latest.size()))) {
            if (!runs.isEmpty() && (runs.size() + 1L) * jobs.size() > MOST_CELLS) {
                break;
            }
            Graph graph = catalog.version(run.versionId()).graph(flow);
            jobs.add(graph);
            runs.put(run, graph);
        }
        String next = runs.size() < latest.size()
                ? Long.toString(latest.get(runs.size() - 1).id())
                : null;
        List<RunGrid.GridJob> ordered = jobs.inOrder();
        return new RunGrid(ordered, fill(runs, ordered), next);
    }

    private List<GridRun> fill(Map<RunRow, Graph> runs, List<RunGrid.GridJob> jobs) {
        var rowOfJob = new LinkedHashMap<String, Integer>();
        jobs.forEach(job -> rowOfJob.put(job.path(), rowOfJob.size()));
        var columns = new LinkedHashMap<Long, GridRun>();
        runs.forEach((run, graph) -> columns.put(run.id(), GridJobs.untouched(run, graph, jobs)));
        sql.sql("""
                        select run_id, node, status, (extract(epoch from ended_at - started_at) * 1000)::bigint as millis
                        from attempt where run_id = any (?) and node in (select unnest(?::text[])) order by number
                        """)
                .params(columns.keySet().toArray(Long[]::new), rowOfJob.keySet().toArray(String[]::new))
                .query(attempt -> {
                    GridRun column = Objects.requireNonNull(columns.get(attempt.getLong("run_id")));
                    int row = Objects.requireNonNull(rowOfJob.get(attempt.getString("node")));
                    column.statuses().set(row, Status.valueOf(attempt.getString("status")));
                    column.millis().set(row, attempt.getObject("millis", Long.class));
                });
        return List.copyOf(columns.values());
    }
}
