package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.alert.AlertView;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.backfill.BackfillPreview;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.backfill.BackfillView.Progress;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.AlertKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.HttpMethod;

class BackfillTest extends BackfillScenario {

    @Test
    void besideTheScheduleItFillsTheGapsAndLeavesTheRunningDateAlone() {
        uploadScheduled(LOAD);
        setTime(Instant.parse("2027-07-01T00:00:00Z"));
        Order.Start scheduled = executor.begin("load");
        assertThat(expand(scheduled, "${run.date}")).isEqualTo("2027-06-30");

        assertThat(preview(26, 30, Map.of()).entries())
                .filteredOn(entry -> !entry.getsRun())
                .singleElement()
                .satisfies(entry -> assertThat(entry.existing().run())
                        .isEqualTo(scheduled.workspace().run()));
        long backfill = backfill(26, 30, Map.of("reprocess", "all"));
        for (int day = 26; day <= 29; day++) {
            Order.Start task = executor.begin("load");
            assertThat(expand(task, "${run.date}")).isEqualTo("2027-06-" + day);
            executor.succeed(task);
        }

        BackfillView ended = awaitEnd(backfill);
        assertThat(ended.status()).isEqualTo(BackfillView.Status.SUCCEEDED);
        assertThat(ended.progress().inWords()).isEqualTo("5 dates: 4 succeeded, 1 already there");
        assertThat(run(scheduled.workspace().run()).status()).isEqualTo(Status.RUNNING);

        executor.succeed(scheduled);
        long ahead = submit(Map.of("date", "2027-07-01")).id();
        executor.succeed(executor.begin("load"));
        awaitStatus(ahead, Status.SUCCEEDED);
        setTime(Instant.parse("2027-07-02T00:00:00Z"));
        RunView next = run(executor.begin("load").workspace().run());
        assertThat(day(next)).isEqualTo("07-01");
        assertThat(next.origin().kind()).isEqualTo(RunKind.SCHEDULE);
    }

    @Test
    void datesThatHaveHadARunGetAnotherOnlyAsAsked() {
        uploadScheduled(LOAD);
        long first = backfill(1, 2, Map.of());
        executor.succeed(executor.begin("load"));
        executor.fail(executor.begin("load"));
        assertThat(awaitEnd(first).status()).isEqualTo(BackfillView.Status.FAILED);
        upload(INSTANT);

        long gaps = backfill(1, 3, Map.of());
        assertThat(awaitEnd(gaps).progress()).isEqualTo(new Progress(3, 1, 0, 0, 2, 1, 0));
        assertThat(days(gaps)).containsExactly("06-03");
        assertThat(daysAtEnd(backfill(1, 3, Map.of("reprocess", "failed")))).containsExactly("06-02");
        assertThat(daysAtEnd(backfill(1, 3, Map.of("reprocess", "failed")))).isEmpty();
        assertThat(daysAtEnd(backfill(1, 3, Map.of("reprocess", "all", "reverse", true))))
                .containsExactly("06-03", "06-02", "06-01");
    }

    @Test
    void anIntervalThatHasNotEndedGetsNoRun() {
        uploadScheduled(INSTANT);

        assertThat(daysAtEnd(backfill(28, 30, Map.of()))).containsExactly("06-28", "06-29");
    }

    @Test
    void aManualRunFillsItsDateButAnotherSchedulesRunDoesNot() {
        uploadScheduled(INSTANT);
        awaitStatus(submit(Map.of("date", "2027-06-02")).id(), Status.SUCCEEDED);
        schedule("us", "0 0 0 * * ?", Map.of("parameters", Map.of("region", "us", "mode", "daily")));

        assertThat(daysAtEnd(backfill(1, 2, Map.of("schedule", "nightly")))).containsExactly("06-01");
        long us = backfill(1, 2, Map.of("schedule", "us", "run", Map.of("parameters", Map.of("mode", "full"))));
        assertThat(daysAtEnd(us)).containsExactly("06-01");
        assertThat(runs("backfill=" + us).get(0).options().parameters())
                .containsEntry("region", "us")
                .containsEntry("mode", "full");
    }

    @Test
    void datesDoneUnderAScheduleThatWasRenamedAreNoGaps() {
        String named = "schedules: [{name: %s, cron: '@daily', timezone: UTC, catchup: none}]\n" + INSTANT;
        upload(named.replace("%s", "nightly"));
        assertThat(daysAtEnd(backfill(1, 2, Map.of()))).hasSize(2);

        upload(named.replace("%s", "daily"));
        assertThat(daysAtEnd(backfill(1, 3, Map.of()))).containsExactly("06-03");
    }

    @Test
    void itMakesItsRunsAsItGoesAndEachOnceAcrossRestartsAndEditsOfTheSchedule() {
        uploadScheduled(LOAD);
        long backfill = backfill(1, 5, Map.of("run", Map.of("maxActiveRuns", 2)));
        Order.Start first = executor.begin("load");
        Order.Start second = executor.begin("load");
        assertThat(view(backfill).progress()).isEqualTo(new Progress(5, 0, 0, 2, 0, 0, 3));

        schedule("nightly", "0 0 6 1 1 ?", Map.of());
        restartAt(Instant.parse("2027-06-30T13:00:00Z"));
        assertThat(days(backfill)).containsExactly("06-01", "06-02");
        upload(INSTANT);
        executor.succeed(first);
        await(backfill, view -> view.progress().succeeded() == 4);
        restartAt(Instant.parse("2027-06-30T14:00:00Z"));
        executor.succeed(second);

        assertThat(awaitEnd(backfill).progress()).isEqualTo(new Progress(5, 5, 0, 0, 0, 0, 0));
        assertThat(days(backfill)).containsExactly("06-01", "06-02", "06-03", "06-04", "06-05");
    }

    @Test
    void aPauseLetsItsRunFinishAndStartsNoOther() {
        uploadScheduled(LOAD);
        long backfill = backfill(1, 2, Map.of());
        Order.Start first = executor.begin("load");

        assertThat(tell(backfill, "pause").status()).isEqualTo(BackfillView.Status.PAUSED);
        executor.succeed(first);
        await(backfill, view -> view.progress().succeeded() == 1);
        restartAt(Instant.parse("2027-06-30T13:00:00Z"));
        assertThat(days(backfill)).containsExactly("06-01");

        tell(backfill, "resume");
        executor.succeed(executor.begin("load"));
        assertThat(awaitEnd(backfill).status()).isEqualTo(BackfillView.Status.SUCCEEDED);
        assertThat(refusal(() -> tell(backfill, "pause"))).startsWith("CONFLICT");
    }

    @Test
    void cancellingKillsItsRunsAndEndsWhenTheyHave() {
        uploadScheduled(LOAD);
        long backfill = backfill(1, 9, Map.of());
        Order.Start task = executor.begin("load");

        assertThat(tell(backfill, "cancel").status()).isEqualTo(BackfillView.Status.CANCELLING);
        awaitStatus(task.workspace().run(), Status.KILLING);
        executor.fail(task);

        BackfillView ended = awaitEnd(backfill);
        assertThat(ended.status()).isEqualTo(BackfillView.Status.CANCELLED);
        assertThat(ended.progress().notReached()).isEqualTo(8);
        assertThat(tell(backfill, "cancel")).isEqualTo(ended);
    }

    @Test
    void aFailedRunThatIsResumedMeanwhileCountsByHowItEnds() {
        uploadScheduled(LOAD);
        long backfill = backfill(1, 2, Map.of());
        Order.Start first = executor.begin("load");
        executor.fail(first);
        Order.Start second = executor.begin("load");

        ask(first.workspace().run(), "resume");
        executor.succeed(executor.begin("load"));
        executor.succeed(second);

        assertThat(awaitEnd(backfill).progress().inWords()).isEqualTo("2 dates: 2 succeeded");
    }

    @Test
    void aLockHoldsItWithThatReasonUntilItIsLifted() {
        uploadScheduled(LOAD);
        long backfill = backfill(1, 2, Map.of());
        Order.Start first = executor.begin("load");
        locks.put("main", "The warehouse is moving.");
        deliver();
        executor.succeed(first);

        assertThat(await(backfill, view -> view.reason() != null).reason()).contains("The warehouse is moving.");
        locks.clear();
        deliver();
        executor.succeed(executor.begin("load"));
        assertThat(awaitEnd(backfill).progress().succeeded()).isEqualTo(2);
    }

    @Test
    void deletingItsProjectCancelsIt() {
        uploadScheduled(LOAD);
        long backfill = backfill(1, 9, Map.of());
        Order.Start task = executor.begin("load");

        deleteProject();
        executor.fail(task);

        assertThat(awaitEnd(backfill).reason()).contains("project has been deleted");
    }

    @Test
    void partOfAFlowRunsAloneAndDoesNotPassForTheWhole() {
        uploadScheduled("""
                nodes:
                  - {name: fetch, type: noop, config: {day: '${run.date}'}}
                  - name: sub
                    type: flow
                    dependsOn: [fetch]
                    nodes:
                      - {name: clean, type: noop}
                      - {name: load, type: noop, dependsOn: [clean]}
                      - {name: index, type: noop, dependsOn: [load]}
                  - {name: report, type: noop, dependsOn: [sub]}
                """);

        assertThat(disabledBy(Map.of("only", List.of("sub:load"))))
                .containsExactlyInAnyOrder("fetch", "sub:clean", "sub:index", "report");
        assertThat(preview(1, 1, Map.of("only", List.of("sub:load"))).runs()).isZero();
        assertThat(disabledBy(Map.of("only", List.of("sub:load"), "downstream", true)))
                .containsExactlyInAnyOrder("fetch", "sub:clean");
        assertThat(disabledBy(Map.of("only", List.of("sub"), "reprocess", "all")))
                .containsExactlyInAnyOrder("fetch", "report");
        assertThat(disabledBy(Map.of())).isEmpty();
    }

    @Test
    void thereIsOneSummaryAndNoAlertOrDeadlineForEachRun() {
        uploadScheduled(
                "deadline: 1h\nalerts: {failure: ['mailto:ops@example.org'], deadline: ['mailto:ops@example.org']}\n"
                        + LOAD);
        long backfill = backfill(1, 2, Map.of("summaryTo", List.of("mailto:me@example.org")));
        executor.fail(executor.begin("load"));
        executor.succeed(executor.begin("load"));
        awaitEnd(backfill);

        assertThat(items("/alerts?project=" + project, new ParameterizedTypeReference<Page<AlertView>>() {}))
                .singleElement()
                .satisfies(alert -> {
                    assertThat(alert.kind()).isEqualTo(AlertKind.FAILURE);
                    assertThat(alert.reason()).contains("2027-06-01", "2 dates: 1 succeeded, 1 failed");
                    assertThat(alert.recipients())
                            .map(receipt -> receipt.recipient())
                            .containsExactlyInAnyOrder("mailto:ops@example.org", "mailto:me@example.org");
                });
    }

    @Test
    void aRepeatWithTheSameKeyGetsTheSameBackfill() {
        uploadScheduled(INSTANT);
        long backfill = withKey(3).id();
        awaitEnd(backfill);

        assertThat(withKey(3).id()).isEqualTo(backfill);
        assertThat(refusal(() -> withKey(4))).startsWith("CONFLICT");
        assertThat(items(
                        "/backfills?unfinished=false&project=" + project,
                        new ParameterizedTypeReference<Page<BackfillView>>() {}))
                .map(BackfillView::id)
                .containsExactly(backfill);
    }

    private BackfillView withKey(int to) {
        return send(HttpMethod.POST, "/backfills", june(1, to, Map.of()))
                .header("Idempotency-Key", project)
                .retrieve()
                .body(BackfillView.class);
    }

    private List<String> disabledBy(Map<String, ?> options) {
        long backfill = backfill(1, 1, options);
        assertThat(awaitEnd(backfill).progress().succeeded()).isOne();
        return runs("backfill=" + backfill).get(0).options().disabled();
    }

    private List<String> daysAtEnd(long backfill) {
        awaitEnd(backfill);
        return days(backfill);
    }

    @Test
    void datesWhoseRunsRetentionHasDeletedAreNotRunAgain() {
        uploadScheduled(LOAD);
        long first = backfill(1, 2, Map.of());
        executor.succeed(executor.begin("load"));
        executor.fail(executor.begin("load"));
        awaitEnd(first);
        long newest = awaitEnd(backfill(1, 1, Map.of())).id();
        restartAt(Scheduler.CLOCK.instant().plus(Duration.ofDays(401)));

        RetentionTest.purge();

        assertThat(runs("backfill=" + first)).isEmpty();
        assertThat(refusal(() -> view(first))).startsWith("BACKFILL_NOT_FOUND");
        assertThat(preview(1, 3, Map.of()).entries())
                .map(BackfillPreview.Entry::getsRun)
                .containsExactly(false, false, true);
        assertThat(preview(1, 3, Map.of("reprocess", "failed")).entries())
                .map(BackfillPreview.Entry::getsRun)
                .containsExactly(false, true, true);
        restartAt(Scheduler.CLOCK.instant());
        assertThat(backfill(1, 1, Map.of())).isGreaterThan(newest);
    }
}
