package dev.sluice.scheduler.overview;

import static java.time.ZoneOffset.UTC;

import dev.sluice.contracts.overview.Overview.OverviewItem;
import dev.sluice.contracts.overview.Overview.OverviewSection;
import dev.sluice.platform.access.Reach;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.rows.Rows;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The runs of the overview. The work grows with the flows and the unfinished runs, and not with the history. */
@Component
final class NotableRuns {
    /** A monthly run stays until the next, and a flow that is run no more goes in the end. */
    private static final Duration FAILURE_SHOWN = Duration.ofDays(40);

    /** It hops through the index from one flow that has ever failed to the next. */
    private static final String FAILING = """
            with recursive failed (project_id, flow) as (
                (select project_id, flow from run where status = 'FAILED' order by project_id, flow limit 1)
                union all
                select next.* from failed, lateral (
                    select project_id, flow from run
                    where status = 'FAILED' and (project_id, flow) > (failed.project_id, failed.flow)
                    order by project_id, flow limit 1) next)
            select last.id from failed join project on project.id = project_id, lateral (
                select id, status, ended_at from run
                where project_id = failed.project_id and flow >= failed.flow and flow <= failed.flow and ended_at is not null
                order by flow desc, id desc limit 1) last
            where %1$s and not deleted and status = 'FAILED' and ended_at > ?
            union all
            select id from run where %1$s and ended_at is null and status = 'FAILED_FINISHING'
            """;

    private static final String UNFINISHED = "select id from run where %s and ended_at is null and ";
    /** A job that has been placed is held only until its executor says that it has started. */
    private static final String HELD_JOB = "attempt.hold is not null and attempt.executor is null";

    private static final String FAILED_JOB = """
            attempt.status = 'FAILED' and not exists (
                select from attempt later where run_id = run.id and node = attempt.node and number > attempt.number)
            """;

    private record Found(
            long total,
            RunRow run,
            @Nullable String job,
            @Nullable String reason) {}

    private final Rows rows;
    private final Clock clock;

    NotableRuns(Rows rows, Clock clock) {
        this.rows = rows;
        this.clock = clock;
    }

    OverviewSection failing(Reach reach, int limit) {
        Object since = clock.instant().minus(FAILURE_SHOWN).atOffset(UTC);
        return section(FAILING.formatted(reach.condition("project_id")), "desc", FAILED_JOB, limit, since);
    }

    OverviewSection late(Reach reach, int limit) {
        return unfinished(
                reach, "exists (select from missed_deadline where run_id = run.id offset 0)", HELD_JOB, limit);
    }

    OverviewSection waiting(Reach reach, int limit) {
        String isHeld = "(hold is not null or exists (select from attempt where run_id = run.id and %s offset 0))";
        return unfinished(reach, isHeld.formatted(HELD_JOB), "run.hold is null and " + HELD_JOB, limit);
    }

    OverviewSection running(Reach reach, int limit) {
        return unfinished(reach, "status not in ('QUEUED', 'PAUSED')", "false", limit);
    }

    private OverviewSection unfinished(Reach reach, String condition, String culprit, int limit) {
        return section(UNFINISHED.formatted(reach.condition("project_id")) + condition, "asc", culprit, limit);
    }

    /** @param culprit which attempt is to be named. A job comes before the embedded flow that it has brought down. */
    private OverviewSection section(String ids, String order, String culprit, int limit, Object... parameters) {
        String query = """
                select total, to_json(run) as run, job.node as job, coalesce(job.reason, run.reason) as reason
                from (select id, count(*) over () as total from (%1$s) ids order by id %2$s limit ?) shown
                join run using (id)
                left join lateral (
                    select node, reason from attempt where run_id = run.id and %3$s
                    order by ended_at, length(node) desc, node limit 1) job on true
                order by id %2$s
                """.formatted(ids, order, culprit);
        List<Found> found = rows.list(Found.class, query, ArrayUtils.add(parameters, limit));
        return new OverviewSection(
                found.isEmpty() ? 0 : found.get(0).total(),
                found.stream()
                        .map(each -> new OverviewItem(each.run().view(), each.job(), each.reason()))
                        .toList());
    }
}
