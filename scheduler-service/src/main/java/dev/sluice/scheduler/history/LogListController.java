package dev.sluice.scheduler.history;

import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LoggedAttempt;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.rows.Rows;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Tells the log service, which asks as the reader, where to search. */
@RestController
@Tag(name = "Logs")
class LogListController {
    private static final int RUNS_PER_PAGE = 200;
    private static final int LOGS_PER_PAGE = 500;
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

    private final Rows rows;
    private final RunHistory history;
    private final AccessCheck access;

    LogListController(Rows rows, RunHistory history, AccessCheck access) {
        this.rows = rows;
        this.history = history;
        this.access = access;
    }

    @GetMapping("/api/v1/logs")
    @Needs(value = READ, on = On.LIST)
    @Operation(
            summary = "List the attempts that have a log, in a run or a project",
            description = "The newest run first, and within it in the order of their start. A page may be empty and"
                    + " still have a next.")
    Page<LoggedAttempt> listLogs(
            @RequestParam @Nullable String project,
            @RequestParam @Nullable String flow,
            @RequestParam @Nullable Long run,
            @RequestParam @Nullable String job,
            @RequestParam @Nullable Integer attempt,
            @RequestParam(defaultValue = "999999999999999999-0") String cursor) {
        Matcher start = CURSOR.matcher(cursor);
        if (!start.matches()) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'cursor' must be the 'next' of the page before.");
        }
        long firstRun = Long.parseLong(start.group(1));
        List<Long> runs = run == null ? runsOf(project, flow, firstRun) : permitted(run);
        List<LoggedAttempt> found = rows.list(
                LoggedAttempt.class,
                """
                select run.id as run, flow, logged.* from unnest(?::bigint[]) wanted (id),
                    lateral (select id, flow from run where id = wanted.id limit 1) run,
                    lateral (
                        select node as job, number as attempt, task, ended_at from attempt
                        where run_id = run.id and task >= case run.id when ? then ? else 0 end
                            and coalesce(node = ?::text, true) and coalesce(number = ?::integer, true)
                        order by task) logged
                limit ?
                """,
                runs.stream().limit(RUNS_PER_PAGE).toArray(Long[]::new),
                firstRun,
                Long.parseLong(start.group(2)),
                job,
                attempt,
                LOGS_PER_PAGE + 1);
        if (found.size() > LOGS_PER_PAGE) {
            return new Page<>(
                    found.subList(0, LOGS_PER_PAGE), found.get(LOGS_PER_PAGE).cursor());
        }
        return new Page<>(found, runs.size() > RUNS_PER_PAGE ? LoggedAttempt.cursor(runs.get(RUNS_PER_PAGE), 0) : null);
    }

    private List<Long> permitted(long run) {
        access.requireOnRun(READ, run);
        return List.of(history.run(run).id());
    }

    private List<Long> runsOf(@Nullable String project, @Nullable String flow, long newest) {
        if (project == null) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "Say whose logs: give 'run' or 'project'.");
        }
        Long after = newest == Long.MAX_VALUE ? null : newest + 1;
        return history.search(Reach.ALL, RunFilter.of(project, flow)).list(after, 0, RUNS_PER_PAGE + 1).stream()
                .map(RunRow::id)
                .toList();
    }
}
