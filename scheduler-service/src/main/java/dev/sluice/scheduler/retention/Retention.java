package dev.sluice.scheduler.retention;

import static java.time.ZoneOffset.UTC;

import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.retention.Ages;
import dev.sluice.platform.retention.Batches;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.rows.Rows;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apache.commons.lang3.ObjectUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** What the leader deletes, and when. It works on a thread of its own. */
@Component
public class Retention {
    private static final Logger log = LoggerFactory.getLogger(Retention.class);

    /** A posted event is something that a later run may need, so a short history does not shorten this. */
    private static final Duration POSTED_EVENTS = Duration.ofDays(400);

    /** A run may be on its way with a version that was current when its request was checked. */
    private static final Duration RETIRED_PLANS = Duration.ofDays(1);

    private final OldRuns runs;
    private final Rows rows;
    private final RunLoop loop;
    private final Clock clock;
    private final Duration age;

    Retention(OldRuns runs, Rows rows, RunLoop loop, Clock clock, Environment settings) {
        this.runs = runs;
        this.rows = rows;
        this.loop = loop;
        this.clock = clock;
        this.age = Ages.ofRuns(settings);
    }

    @Scheduled(
            initialDelayString = "${sluice.scheduler.purge-interval}",
            fixedDelayString = "${sluice.scheduler.purge-interval}")
    void purgeIfLeading() {
        try {
            if (loop.isLeading()) {
                purge();
            }
        } catch (ApiException | DataAccessException e) {
            log.warn("Old history stays for now: {}", e.getMessage());
        }
    }

    public void purge() {
        Instant now = clock.instant();
        Instant cutoff = now.minus(age);
        long deleted = runs.deleteEndedBefore(cutoff);
        if (deleted > 0) {
            log.info("Deleted {} runs that ended before {}", deleted, cutoff);
        }
        deleteRecords(cutoff);
        delete("event", "posted_at < ?", ObjectUtils.min(cutoff, now.minus(POSTED_EVENTS)));
        deletePlans(now);
        Batches.delete(
                "run_stub",
                "project_id = any (array(select id from project where deleted)) order by project_id",
                rows::update);
    }

    /** None goes before the runs that it tells of. */
    private void deleteRecords(Instant cutoff) {
        delete("schedule_ledger", """
                recorded_at < ? and not exists (select from run where id = schedule_ledger.run) order by recorded_at
                """, cutoff);
        delete("alert", """
                raised_at < ? and not exists (select from run where id = run_id)
                and not exists (select from alert_receipt where alert_id = alert.id and state in ('QUEUED', 'RETRYING'))
                order by raised_at
                """, cutoff);
        // While the earlier run can be resumed, its row keeps a second end from starting the flow again.
        delete("flow_start", "at < ? and not exists (select from run where id = after_run) order by at", cutoff);
        // The next id follows from the highest.
        delete("backfill", """
                id in (select id from backfill_state where ended_at < ?) and id < (select max(id) from backfill)
                and not exists (select from run where backfill_id = backfill.id)
                """, cutoff);
    }

    private void deletePlans(Instant now) {
        Batches.repeat(() -> rows.update("""
                update plan set retired_at = ? where (project_id, version) in (
                    select project_id, plan.version from plan join project on id = project_id
                    where retired_at is null and (deleted or plan.version < project.version) limit ?)
                """, now.atOffset(UTC), Batches.ROWS));
        delete("plan", """
                retired_at < ? and not exists (select from run where project_id = plan.project_id and version = plan.version)
                """, now.minus(RETIRED_PLANS));
    }

    private void delete(String table, String condition, Instant cutoff) {
        Batches.delete(table, condition, statement -> rows.update(statement, cutoff.atOffset(UTC)));
    }
}
