package dev.sluice.scheduler.control;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.ClearDatesRequest;
import dev.sluice.contracts.run.ClearRequest;
import dev.sluice.contracts.run.ClearedDate;
import dev.sluice.contracts.run.Touched;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.timetable.Dates;
import dev.sluice.flow.timetable.TimingException;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.rows.Rows;
import dev.sluice.scheduler.submit.RunRequests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Clears one run after another, oldest date first, so that a job with {@code dependsOnPast} waits for the one before. */
@RestController
@LeaderOnly
@Tag(name = "Runs")
class ClearDatesController {
    private static final int MOST_RUNS = 1000;

    private final JobCommands jobs;
    private final Catalog catalog;
    private final Rows rows;

    ClearDatesController(JobCommands jobs, Catalog catalog, Rows rows) {
        this.jobs = jobs;
        this.catalog = catalog;
        this.rows = rows;
    }

    @PostMapping("/api/v1/runs/clear-dates")
    @Needs(Permission.EXECUTE)
    @Operation(summary = "Clear the same jobs in a flow's last run for each logical date of a range")
    List<ClearedDate> clearDates(@RequestBody ClearDatesRequest request, Principal user) {
        Project project = catalog.project(request.project());
        ClearRequest clear = request.clear();
        Graph graph = catalog.currentVersion(project).graph(request.flow());
        Objects.requireNonNullElse(clear.jobs(), List.<String>of()).forEach(path -> RunRequests.nodeAt(graph, path));
        JobController.audit(
                "Cleared in %s from %s to %s".formatted(request.flow(), request.from(), request.to()),
                clear.jobs(),
                clear.dryRun());
        return runsOf(project, request).stream()
                .map(run -> clear(run, clear, user.getName()))
                .toList();
    }

    private ClearedDate clear(RunRow run, ClearRequest request, String user) {
        try {
            Touched touched = jobs.clear(run.id(), request, user);
            return new ClearedDate(touched.run(), touched.cleared(), null);
        } catch (ApiException e) {
            if (e.code() == ErrorCode.UNAVAILABLE) {
                throw e;
            }
            return new ClearedDate(run.view(), List.of(), e.detail());
        }
    }

    private List<RunRow> runsOf(Project project, ClearDatesRequest request) {
        try {
            if (Dates.first(request.from(), ZoneOffset.UTC).isAfter(Dates.last(request.to(), ZoneOffset.UTC))) {
                throw new ApiException(ErrorCode.INVALID_REQUEST, "'from' is later than 'to'.");
            }
            // As wide as any zone could make it.
            List<RunRow> near = rows.list(
                    RunRow.class,
                    """
                    select distinct on (logical_date) * from run
                    where project_id = ? and flow = ? and logical_date between ? and ?
                    order by logical_date, id desc limit ?
                    """,
                    project.id(),
                    request.flow(),
                    Dates.first(request.from(), ZoneOffset.MAX).atOffset(ZoneOffset.UTC),
                    Dates.last(request.to(), ZoneOffset.MIN).atOffset(ZoneOffset.UTC),
                    MOST_RUNS + 1);
            if (near.size() > MOST_RUNS) {
                throw new ApiException(
                        ErrorCode.TOO_LARGE,
                        "The flow has more than %d runs in or near that range. Clear it in parts."
                                .formatted(MOST_RUNS));
            }
            return near.stream().filter(run -> isWithin(run, request)).toList();
        } catch (TimingException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, e.getMessage());
        }
    }

    private static boolean isWithin(RunRow run, ClearDatesRequest request) {
        Instant date = run.logicalDate();
        ZoneId zone = run.dates().zone();
        return !date.isBefore(Dates.first(request.from(), zone)) && !date.isAfter(Dates.last(request.to(), zone));
    }
}
