package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.alert.AlertView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.engine.Status;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.history.RunStub;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.retention.Retention;
import dev.sluice.scheduler.retention.RunExpiry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RetentionTest extends ScheduleScenario {
    private static final Instant START = at("03-10T09:30");

    private record Count(long count) {}

    @BeforeEach
    void setTheClock() {
        setTime(START);
    }

    /** Lets Kafka have all events first, as a run stays until then. */
    static void purge() {
        eventually()
                .until(() -> !database()
                        .finds("select 1 from run_event where position > (select position from event_topic) limit 1"));
        SCHEDULER.bean(Retention.class).purge();
    }

    private void purgeAfter(int days) {
        setTime(START.plus(Duration.ofDays(days)));
        purge();
    }

    private static long count(String rows, Object... parameters) {
        return database()
                .find(Count.class, "select count(*) from " + rows, parameters)
                .orElseThrow()
                .count();
    }

    private long failedRun() {
        long run = submit(Map.of("overlap", "ALLOW")).id();
        executor.fail(executor.begin("a"));
        return awaitStatus(run, Status.FAILED).id();
    }

    private List<AlertView> alerts() {
        return page("/api/v1/alerts?project=" + project, AlertView.class).items();
    }

    @Test
    void aRunGoesWithAllThatTellsOfItButAnUnfinishedOneStays() {
        upload("overlap: allow\ndeadline: 1m\nalerts: {deadline: ['mailto:late@example.org']}\n" + ONE_JOB);
        ScheduleView twice = schedule("twice", Map.of("cron", "0 0 10,11 10 3 ? 2027"));
        setTime(at("03-10T10:00"));
        var first = executor.begin("a");
        setTime(at("03-10T10:30"));
        executor.succeed(first);
        long ended = awaitStatus(first.workspace().run(), Status.SUCCEEDED).id();
        setTime(at("03-10T11:00"));
        long paused = executor.begin("a").workspace().run();
        ask(paused, "pause");
        eventually().until(() -> count("alert_receipt where recipient like '%late@%' and state = 'SENT'") > 0);

        purgeAfter(400);
        assertThat(runsOf(twice)).hasSize(2);
        assertThat(alerts()).hasSize(2);
        purgeAfter(401);

        assertThat(refusal(() -> run(ended))).startsWith("RUN_NOT_FOUND");
        for (String table : List.of("attempt", "run_event", "missed_deadline", "alert", "run_remains")) {
            assertThat(count(table + " where run_id = ?", ended)).as(table).isZero();
        }
        assertThat(count("alert_receipt where alert_id not in (select id from alert)"))
                .isZero();
        awaitLedger(twice, "RAN 03-10T11:00:00");
        assertThat(alerts()).hasSize(1);
        restartAt(Scheduler.CLOCK.instant());
        assertThat(run(paused).status()).isEqualTo(Status.PAUSED);
        assertThat(attempts(paused, "a")).hasSize(1);
    }

    @Test
    void aRunThatIsResumedInTheTurnOfItsDeletionStaysWhole() {
        upload(ONE_JOB);
        long run = failedRun();
        RunRow row = SCHEDULER.bean(RunHistory.class).run(run);

        SCHEDULER.bean(RunLoop.class).call((term, now) -> {
            term.duty(RunExpiry.class).propose(List.of(RunStub.of(row, Map.of())));
            return term.revive(row, term.rebuild(row), ended -> ended.reopen("resumed", now), now)::view;
        });
        executor.succeed(executor.begin("a"));

        awaitStatus(run, Status.SUCCEEDED);
        purge();
        assertThat(attempts(run, "a")).hasSize(2);
        assertThat(count("run_stub where id = ?", run)).isZero();
    }

    @Test
    void soDoesOneThatWasResumedAndHasEndedAgainSinceItWasChosen() {
        upload(ONE_JOB);
        long run = failedRun();
        var stale = List.of(RunStub.of(SCHEDULER.bean(RunHistory.class).run(run), Map.of()));
        setTime(START.plus(Duration.ofDays(401)));
        post("/api/v1/runs/" + run + "/resume", Map.of());
        executor.succeed(executor.begin("a"));
        awaitStatus(run, Status.SUCCEEDED);

        SCHEDULER.bean(RunLoop.class).call((term, now) -> {
            term.duty(RunExpiry.class).propose(stale);
            return () -> stale;
        });
        purge();

        assertThat(attempts(run, "a")).hasSize(2);
    }

    @Test
    void aCatchUpRunsNoDateAgainWhoseRunAndLedgerAreGone() {
        upload(NOOP);
        ScheduleView all = schedule("all", Map.of("cron", "0 0 10,11 10 3 ? 2027", "catchup", "ALL"));
        setTime(at("03-10T11:30"));
        awaitLedger(all, "RAN 03-10T10:00:00", "RAN 03-10T11:00:00");
        awaitStatus(runsOf(all).get(1).id(), Status.SUCCEEDED);
        purgeAfter(401);
        assertThat(ledger(all)).isEmpty();

        restartAt(Scheduler.CLOCK.instant());
        schedule("all", Map.of("cron", "0 0 10,11,12 10 3 ? 2027", "catchup", "ALL", "start", "2027-01-01"));

        awaitLedger(all, "RAN 03-10T12:00:00");
        assertThat(dueTimesRun(all)).containsExactly(at("03-10T12:00"));
    }

    @Test
    void aJobStillWaitsForADeletedDateThatFailedAndNotForOneThatWasRepaired() {
        upload("overlap: allow\nnodes: [{name: a, type: command, dependsOnPast: true, config: {command: 'true'}}]");
        runFor("2027-03-01", false);
        runFor("2027-03-01", true);
        runFor("2027-03-01", false);
        runFor("2027-03-03", false);
        purgeAfter(401);
        assertThat(count("run where project_id = ?", projectId)).isZero();

        long afterFailure = submit(Map.of("date", "2027-03-04")).id();
        assertThat(nodes(afterFailure).get(0).reason()).endsWith("previous logical date, 2027-03-03T00:00:00Z");
        runFor("2027-03-02", true);
        runFor("2027-03-03", true);
        assertThat(executor.begin("a").workspace().run()).isEqualTo(afterFailure);
    }

    private void runFor(String date, boolean well) {
        long run = submit(Map.of("date", date)).id();
        var task = executor.begin("a");
        assertThat(task.workspace().run()).isEqualTo(run);
        if (well) {
            executor.succeed(task);
        } else {
            executor.fail(task);
        }
        awaitStatus(run, well ? Status.SUCCEEDED : Status.FAILED);
    }

    @Test
    void aPlanGoesADayAfterItsSuccessorCameUnlessARunUsesIt() {
        upload(ONE_JOB);
        long run = failedRun();
        upload(NOOP);
        upload(NOOP);
        String versions = "project_version join plan using (project_id, version) where project_id = ?";

        purge();
        assertThat(count(versions, projectId)).isEqualTo(3);
        purgeAfter(2);
        assertThat(count(versions, projectId)).isEqualTo(2);
        assertThat(count(versions + " and version = ?", projectId, run(run).version()))
                .isOne();
        purgeAfter(401);
        assertThat(count(versions, projectId)).isOne();
        awaitStatus(submit(), Status.SUCCEEDED);

        deliver(Long.MAX_VALUE, true);
        purgeAfter(802);
        purgeAfter(804);
        assertThat(count("plan where project_id = ?", projectId)).isZero();
        assertThat(count("run_stub where project_id = ?", projectId)).isZero();
    }

    @Test
    void aScheduleFiresWhileALongHistoryIsDeleted() {
        upload(NOOP);
        long model = awaitStatus(submit(), Status.SUCCEEDED).id();
        int copies = 5_000;
        database().update("""
                insert into run
                select copy.* from run, generate_series(1, ?) n, jsonb_populate_record(run, jsonb_build_object('id', -n)) copy
                where run.id = ?
                """, copies, model);
        setTime(START.plus(Duration.ofDays(401)));
        ScheduleView each = schedule("each", Map.of("cron", EVERY_SECOND));
        var purging = CompletableFuture.runAsync(RetentionTest::purge);
        eventually().until(() -> count("run where id < 0") < copies);

        Scheduler.CLOCK.set(Scheduler.CLOCK.instant().plusSeconds(1));
        List<RunView> fired = eventually().until(() -> runsOf(each), runs -> !runs.isEmpty());

        purging.join();
        assertThat(count("run where project_id = ?", projectId)).isEqualTo(fired.size());
        // A transaction's id tells which rows were stored together.
        assertThat(count("(select from run_stub group by xmin::text having count(*) > 100) large"))
                .isZero();
        assertThat(count("run_stub where project_id = ?", projectId)).isEqualTo(copies + 1);
    }
}
