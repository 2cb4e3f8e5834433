package dev.sluice.scheduler.history;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.plan.Graph;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/runs")
@Tag(name = "Runs")
class HistoryController {
    private static final int LONGEST_RANGE = 8 << 20;

    private final RunHistory history;
    private final Catalog catalog;
    private final AccessCheck access;

    HistoryController(RunHistory history, Catalog catalog, AccessCheck access) {
        this.history = history;
        this.catalog = catalog;
        this.access = access;
    }

    @GetMapping
    @Needs(
            value = {READ, EXECUTE},
            on = On.LIST)
    @Operation(
            summary = "List runs, newest first",
            description = "With dateFrom or dateTo, the latest logical date comes first.")
    Page<RunView> listRuns(
            @ParameterObject RunFilter filter,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam @Nullable Long cursor,
            @RequestParam(defaultValue = "0") long skip) {
        var paging = new Paging(limit);
        List<RunRow> found = history.search(access.reach(READ, EXECUTE), filter)
                .list(cursor, Paging.notNegative("skip", skip), paging.rows());
        return paging.page(found, RunRow::view, RunRow::id);
    }

    @GetMapping("/count")
    @Needs(
            value = {READ, EXECUTE},
            on = On.LIST)
    @Operation(summary = "Count runs")
    RunCount countRuns(@ParameterObject RunFilter filter) {
        return new RunCount(history.search(access.reach(READ, EXECUTE), filter).count());
    }

    @GetMapping("/unfinished")
    @Needs(
            value = {READ, EXECUTE},
            on = On.LIST)
    @Operation(summary = "List the numbers of all of a flow's unfinished runs, oldest first")
    List<Long> listUnfinishedRuns(@RequestParam String project, @RequestParam String flow) {
        return history.search(access.reach(READ, EXECUTE), RunFilter.of(project, flow))
                .numbersOfUnfinished();
    }

    @GetMapping("/{id}")
    @Needs(
            value = {READ, EXECUTE},
            on = On.RUN)
    @Operation(summary = "Get a run")
    RunView getRun(@PathVariable long id) {
        return history.run(id).view();
    }

    @GetMapping("/{id}/nodes")
    @Needs(value = READ, on = On.RUN)
    @Operation(summary = "List a run's jobs and embedded flows, each flow before its members")
    List<NodeView> listRunNodes(@PathVariable long id) {
        RunRow run = history.run(id);
        return NodeViews.of(run, graphOf(run), history.attempts(id));
    }

    @GetMapping("/{id}/attempts")
    @Needs(value = READ, on = On.RUN)
    @Operation(summary = "List a job's attempts, oldest first")
    List<AttemptView> listAttempts(@PathVariable long id, @RequestParam String job) {
        List<AttemptRow> attempts = history.attempts(id, job);
        if (attempts.isEmpty() && !hasJob(history.run(id), job)) {
            throw new ApiException(ErrorCode.JOB_NOT_FOUND, "Run %d has no job '%s'.".formatted(id, job));
        }
        return attempts.stream().map(AttemptRow::view).toList();
    }

    @GetMapping("/{id}/journal")
    @Needs(value = READ, on = On.RUN)
    @Operation(summary = "Read part of a run's own log, which has a line for each change of status")
    LogRange readJournal(
            @PathVariable long id, @RequestParam(defaultValue = "0") long offset, @RequestParam @Nullable Long length) {
        // The status first: a run that has ended by then has all its events.
        var state = history.run(id).status().isFinal() ? LogRange.State.COMPLETE : LogRange.State.OPEN;
        int wanted =
                length == null ? LONGEST_RANGE : (int) Math.min(LONGEST_RANGE, Paging.notNegative("length", length));
        return LogRange.of(
                (from, to) -> journal(id, from, to),
                history.lastEvent(id).journalEnd(),
                state,
                Paging.notNegative("offset", offset),
                wanted);
    }

    private byte[] journal(long run, long from, long to) {
        var lines = new ByteArrayOutputStream();
        long end = to;
        for (EventRow event : history.events(run, from, to)) {
            lines.writeBytes(event.line());
            end = event.journalEnd();
        }
        long start = end - lines.size();
        return Arrays.copyOfRange(lines.toByteArray(), (int) (from - start), (int) (to - start));
    }

    /** The items of a forEach are known only from the attempts, so those are read if the plan does not have the job. */
    private boolean hasJob(RunRow run, String job) {
        return graphOf(run).find(job).isPresent()
                || NodeViews.of(run, graphOf(run), history.attempts(run.id())).stream()
                        .anyMatch(node -> node.path().equals(job));
    }

    private Graph graphOf(RunRow run) {
        return catalog.version(run.versionId()).graph(run.flow());
    }
}
