package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.messaging.Messages;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Bugs and bad data are planted in one run, schedule or request. Everything else has to go on. */
class SettingAsideTest extends ScheduleScenario {
    private static final String SET_ASIDE = "has set it aside";
    private static final Map<String, String> ALONGSIDE = Map.of("overlap", "ALLOW");

    private final Saboteur saboteur = SCHEDULER.bean(Saboteur.class);
    private final List<String> picky = new ArrayList<>();

    @AfterEach
    void removeTheFaults() {
        saboteur.failsOver = (run, change) -> false;
        saboteur.failsToAct = false;
        picky.forEach(table -> database().update("alter table " + table + " drop constraint picky"));
    }

    private void refuseRows(String table, String condition) {
        database().update("alter table %s add constraint picky check (not (%s)) not valid".formatted(table, condition));
        picky.add(table);
    }

    private static double count(String kind) {
        return SCHEDULER
                .bean(MeterRegistry.class)
                .counter("sluice.scheduler.set.aside", "kind", kind)
                .count();
    }

    /** As an executor does, until it has a receipt. */
    private RunView repeatEnd(Order.Start task, Map<String, String> outputs, Status until) {
        return eventually()
                .until(
                        () -> {
                            executor.end(task, Outcome.SUCCEEDED, outputs);
                            return run(task.workspace().run());
                        },
                        run -> run.status() == until);
    }

    @Test
    void runsWhoseRowsCannotBeRestoredFailAndTheirJobsAreKilled() {
        upload(ONE_JOB);
        long garbled = submit();
        Order.Start orphan = executor.begin("a");
        long withoutFlow = submit(ALONGSIDE).id();
        executor.begin("a");
        submit(ALONGSIDE);
        Order.Start healthy = executor.begin("a");
        double before = count("run");

        database().update("update attempt set status = 'UNHEARD_OF' where run_id = ?", garbled);
        database().update("update run set flow = 'no such flow' where id = ?", withoutFlow);
        database().update("update leader set epoch = epoch + 1");

        assertThat(awaitStatus(garbled, Status.FAILED).reason()).contains(SET_ASIDE);
        assertThat(awaitStatus(withoutFlow, Status.FAILED).reason()).contains(SET_ASIDE);
        assertThat(attempts(garbled, "a")).map(AttemptView::status).containsExactly(Status.FAILED);
        executor.next(Order.Kill.class, kill -> kill.task() == orphan.task());
        repeatEnd(healthy, Map.of(), Status.SUCCEEDED);
        assertThat(count("run")).isEqualTo(before + 2);
    }

    @Test
    void aRunWhoseRowTheDatabaseRefusesFailsAloneAndCanBeResumed() {
        upload(ONE_JOB);
        long bad = submit();
        Order.Start task = executor.begin("a");
        submit(ALONGSIDE);
        Order.Start healthy = executor.begin("a");
        refuseRows("attempt", "outputs::text like '%poison%'");

        assertThat(repeatEnd(task, Map.of("x", "poison"), Status.FAILED).reason())
                .contains(SET_ASIDE);

        repeatEnd(healthy, Map.of(), Status.SUCCEEDED);
        post("/api/v1/runs/" + bad + "/resume", Map.of());
        repeatEnd(executor.begin("a"), Map.of(), Status.SUCCEEDED);
    }

    @Test
    void aRunThatADutyFailsOverWhateverBecomesOfItStillEnds() {
        upload(ONE_JOB);
        long bad = submit();
        Order.Start task = executor.begin("a");
        saboteur.failsOver = (run, change) -> run.id() == bad;

        assertThat(repeatEnd(task, Map.of(), Status.FAILED).reason()).contains(SET_ASIDE, "IllegalStateException");

        assertThat(journal(bad, 0, 10_000).text()).contains("run FAILED: Sluice could not handle");
        submit();
        repeatEnd(executor.begin("a"), Map.of(), Status.SUCCEEDED);
    }

    @Test
    void aRequestThatCannotBeStoredGetsAnErrorAndThoseBesideItGetTheirRuns() {
        upload(NOOP);
        refuseRows("run", "options::text like '%poison%'");
        Map<String, ?> poison = Map.of("overlap", "ALLOW", "parameters", Map.of("x", "poison"));

        var refused =
                CompletableFuture.supplyAsync(() -> refusal(() -> submit(poison)), job -> new Thread(job).start());
        List<RunView> others =
                IntStream.range(0, 8).mapToObj(other -> submit(ALONGSIDE)).toList();

        assertThat(refused.join()).startsWith("INTERNAL").contains(SET_ASIDE);
        others.forEach(run -> awaitStatus(run.id(), Status.SUCCEEDED));
        assertThat(page("/api/v1/runs?project=" + project, RunView.class).items())
                .hasSize(8);
    }

    @Test
    void schedulesThatCannotBeReadOrStoredOrRunStopNoOther() {
        setTime(at("03-10T09:59:59"));
        upload(NOOP);
        Map<String, String> hourly = Map.of("cron", HOURLY);
        ScheduleView unreadable = schedule("unreadable", hourly, ALONGSIDE);
        ScheduleView unstorable = schedule("unstorable", hourly, ALONGSIDE);
        ScheduleView unrunnable = schedule("unrunnable", hourly, ALONGSIDE);
        ScheduleView healthy = schedule("healthy", hourly, ALONGSIDE);
        database().update("update schedule set definition = '[]' where id = ?", unreadable.id());
        refuseRows("schedule_ledger", "schedule_id = " + unstorable.id());
        saboteur.failsOver =
                (run, change) -> Long.valueOf(unrunnable.id()).equals(run.row().scheduleId());

        Scheduler.CLOCK.set(at("03-10T10:00"));

        awaitLedger(healthy, "RAN 03-10T10:00:00");
        awaitLedger(unrunnable, "REFUSED 03-10T10:00:00");
        assertThat(ledger(unrunnable).get(0).reason()).contains(SET_ASIDE);
        assertThat(reread(unstorable).status()).isEqualTo(ScheduleView.Status.BROKEN);
        assertThat(runsOf(unstorable)).isEmpty();
        assertThat(database().update("delete from schedule where id = ? and status = 'BROKEN'", unreadable.id()))
                .isOne();
    }

    @Test
    void aDutyThatKeepsFailingRestsWhileRunsGoOn() {
        upload(NOOP);
        double before = count("duty");

        saboteur.failsToAct = true;

        eventually().until(() -> count("duty") == before + 1);
        awaitStatus(submit(), Status.SUCCEEDED);
    }

    @Test
    void aResultThatCannotBeReadFailsItsOwnAttempt() {
        upload(ONE_JOB);
        long run = submit();
        long task = executor.begin("a").task();

        var raw = new Topic<>(Topic.REPORTS.name(), Object.class, 1);
        SCHEDULER.bean(Messages.class).send(raw, executor.name, Map.of("kind", "Ended", "task", task));

        assertThat(awaitStatus(run, Status.FAILED).reason()).contains("could not handle the result");
    }
}
