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
import java.util.function.Function;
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
            select id from unfinished where status = 'FAILED_FINISHING'
            """;

    private static final String LATE = "exists (select from missed_deadline where run_id = run.id offset 0)";
    /** A job that has been placed is held only until its executor says that it has started. */
    private static final String HELD_JOB = "attempt.hold is not null and attempt.executor is null";

    private static final String FAILED_JOB = """
            attempt.status = 'FAILED' and not exists (
                select from attempt later where run_id = run.id and node = attempt.node and number > attempt.number)
            """;

    private static final String WAITING =
            "hold is not null or exists (select from attempt where run_id = run.id and %s offset 0)"
                    .formatted(HELD_JOB);

    private static final String RUNNING = "status not in ('QUEUED', 'PAUSED')";

    enum Kind {
        FAILING,
        LATE,
        WAITING,
        RUNNING
    }

    private record Found(
            Kind kind,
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

    /** In one query, so that the unfinished runs are read once, and the sections agree. */
    Function<Kind, OverviewSection> find(Reach reach, int limit) {
        String readable = reach.condition("project_id");
        String unfinished = "select id from unfinished run where ";
        String query = "with unfinished as (select id, status, hold from run where %s and ended_at is null) %s"
                .formatted(
                        readable,
                        String.join(
                                " union all ",
                                select(Kind.FAILING, FAILING.formatted(readable), FAILED_JOB, limit),
                                select(Kind.LATE, unfinished + LATE, HELD_JOB, limit),
                                select(Kind.WAITING, unfinished + WAITING, "run.hold is null and " + HELD_JOB, limit),
                                select(Kind.RUNNING, unfinished + RUNNING, "false", limit)));
        List<Found> found = rows.list(
                Found.class,
                query + " order by rank",
                clock.instant().minus(FAILURE_SHOWN).atOffset(UTC));
        return kind ->
                section(found.stream().filter(each -> each.kind() == kind).toList());
    }

    /** @param culprit which attempt is to be named. A job comes before the embedded flow that it has brought down. */
    private static String select(Kind kind, String ids, String culprit, int limit) {
        return """
                select '%s' as kind, rank, total, to_json(run) as run, job.node as job, coalesce(job.reason, run.reason) as reason
                from (select id, %s as rank, count(*) over () as total from (%s) ids order by rank limit %d) shown
                join run using (id)
                left join lateral (
                    select node, reason from attempt where run_id = run.id and %s
                    order by ended_at, length(node) desc, node limit 1) job on true
                """.formatted(kind, kind == Kind.FAILING ? "-id" : "id", ids, limit, culprit);
    }

    private static OverviewSection section(List<Found> found) {
        return new OverviewSection(
                found.isEmpty() ? 0 : found.get(0).total(),
                found.stream()
                        .map(each -> new OverviewItem(each.run().view(), each.job(), each.reason()))
                        .toList());
    }
}
