package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.engine.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.http.MediaType;

/** The database is taken for one that has just come from a backup. */
class RestoreTest extends ScheduleScenario {
    @BeforeEach
    void setTheClock() {
        setTime(at("03-10T09:30"));
    }

    private void restoreAt(String time) {
        restartAt(at(time), () -> database().finds("select mark_restored()"));
    }

    @Test
    void unfinishedRunsFailAndStartNothingUntilAPersonResumesThem() throws IOException {
        write("after.flow", "startAfter: [{flow: main, on: end}]\n" + NOOP);
        upload("nodes: [{name: a, type: command, config: {command: 'true', retries: 3}}]");
        long atWork = submit();
        Order.Start task = executor.begin("a");
        long paused = submit(Map.of("overlap", "ALLOW")).id();
        executor.begin("a");
        ask(paused, "pause");
        long notBegun = submit(Map.of("overlap", "QUEUE")).id();

        restoreAt("03-10T09:31");

        for (long run : List.of(atWork, paused, notBegun)) {
            assertThat(awaitStatus(run, Status.FAILED).reason()).contains("restored from a backup");
        }
        executor.next(Order.Kill.class, kill -> kill.task() == task.task());
        assertThat(executor.received(Order.Start.class)).isEmpty();
        assertThat(page("/api/v1/runs?project=" + project, RunView.class).items())
                .hasSize(3);

        post("/api/v1/runs/" + atWork + "/resume", Map.of());
        Order.Start again = executor.begin("a");
        restartAt(at("03-10T09:32"));
        executor.succeed(again);
        awaitStatus(atWork, Status.SUCCEEDED);
    }

    @Test
    void schedulesRecordTheTimesSinceAsMissedAndBackfillsArePaused() {
        upload(ONE_JOB);
        ScheduleView all = schedule("all", Map.of("cron", HOURLY, "catchup", "ALL"));
        long backfill = scheduler
                .api()
                .post()
                .uri("/api/v1/backfills")
                .contentType(MediaType.APPLICATION_JSON)
                .body(Map.of("from", "2027-03-01", "to", "2027-03-01", "force", true, "run", request(Map.of())))
                .retrieve()
                .body(BackfillView.class)
                .id();
        executor.begin("a");

        restoreAt("03-10T12:10");

        awaitLedger(all, "MISSED 03-10T10:00:00 x3");
        assertThat(ledger(all).get(0).reason()).contains("restored from a backup");
        assertThat(get("/api/v1/backfills/" + backfill, BackfillView.class))
                .returns(BackfillView.Status.PAUSED, BackfillView::status)
                .returns(1, view -> view.progress().failed());
        assertThat(executor.received(Order.Start.class)).isEmpty();
        setTime(at("03-10T12:59:59"));
        setTime(at("03-10T13:00"));
        awaitLedger(all, "MISSED 03-10T10:00:00 x3", "RAN 03-10T13:00:00");
    }
}
