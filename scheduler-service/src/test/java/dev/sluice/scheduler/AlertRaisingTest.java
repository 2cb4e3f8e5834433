package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.contracts.alert.About;
import dev.sluice.contracts.alert.AlertView;
import dev.sluice.contracts.alert.Receipt;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Deadline;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.scheduler.alert.Alerts;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.loop.Submission;
import dev.sluice.scheduler.receiver.MailServer;
import dev.sluice.scheduler.submit.RunRequests;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Who is told of what. */
class AlertRaisingTest extends AlertScenario {
    private static final String SIDE_BY_SIDE = """
            config:
              failure.emails: ops@
            alerts:
              firstFailure: [mailto:pager@]
              failure: [mailto:lead@]
            nodes:
              - {name: a, type: command, config: {command: 'true'}}
              - {name: b, type: command, config: {command: 'true', failure.emails: owner@}}
              - {name: c, type: command, config: {command: 'true', failure.emails: bystander@}}
            """;

    @Test
    void recipientsComeFromTheRunTheFileTheProjectAndTheServerEachOnce() {
        uploadWithRecipients("""
                config: {success.emails: "Ana@, file@", notify.emails: both@, failure.emails: ops@}
                alerts: {success: [chat#]}
                nodes:
                  - {name: a, type: noop}
                """);
        save(
                "/channels/" + channel("team"),
                Map.of("type", "mail", "addresses", List.of(address("ANA"), address("bo"))));
        save("/defaults", Map.of("recipients", Map.of("SUCCESS", List.of(address("server"), channel("team")))));
        save("/defaults?project=" + project, Map.of("recipients", Map.of("success", List.of(webhook("chat")))));

        var own = Map.of(
                "successEmails",
                List.of(address("run")),
                "alerts",
                Map.of("SUCCESS", List.of("mailto:" + address("ana"))));
        awaitStatus(submit(Map.of("notifications", own)).id(), Status.SUCCEEDED);

        assertThat(whoHearsWhat()).containsExactly("SUCCESS: ana run file both chat server bo");
        assertThat(awaitMails("ana", 1).get(0).subject()).isEqualTo("Flow 'main' has succeeded on Sluice");
        awaitReceipt(channel("chat"), Receipt.State.SENT);
        assertThat(web.requestsTo("/chat")).hasSize(1);
    }

    @Test
    void aRunWithNoRecipientsLeavesNoRecord() {
        upload(CHAIN);
        failedRun();

        assertThat(alerts()).isEmpty();
    }

    @Test
    void theFirstFailureIsToldOnceEvenAcrossAPauseAndATakeOver() {
        uploadWithRecipients(SIDE_BY_SIDE);
        long run = submit();
        var b = executor.begin("b");
        var c = executor.begin("c");
        executor.fail(executor.begin("a"));
        awaitStatus(run, Status.FAILED_FINISHING);

        ask(run, "pause");
        restartAt(Scheduler.CLOCK.instant());
        executor.fail(b);
        awaitJob(run, "b", Status.FAILED);
        ask(run, "unpause");
        executor.succeed(c);
        awaitStatus(run, Status.FAILED);

        assertThat(whoHearsWhat()).containsExactly("FIRST_FAILURE: ops pager", "FAILURE: ops lead owner");
        assertThat(alerts().get(0).about().job()).isEqualTo(new About.Job("a", 0, null, List.of("b")));
        assertThat(awaitMails("ops", 2))
                .extracting(MailServer.Mail::subject)
                .containsExactlyInAnyOrder(
                        "Flow 'main' has encountered a failure on Sluice", "Flow 'main' has FAILED on Sluice");
    }

    @Test
    void aFailureInAPausedRunIsToldAtOnce() {
        uploadWithRecipients(SIDE_BY_SIDE);
        long run = submit();
        var b = executor.begin("b");
        ask(run, "pause");
        executor.fail(b);
        awaitJob(run, "b", Status.FAILED);

        assertThat(whoHearsWhat()).containsExactly("FIRST_FAILURE: ops owner pager");
    }

    @Test
    void afterFailedJobsAreRetriedTheNextFailureIsAFirstAgain() {
        uploadWithRecipients(SIDE_BY_SIDE);
        long run =
                submit(Map.of("notifications", Map.of("onFirstFailure", false))).id();
        executor.fail(executor.begin("a"));
        awaitStatus(run, Status.FAILED_FINISHING);

        ask(run, "retry-failed");
        executor.fail(executor.begin("a"));
        awaitStatus(run, Status.FAILED_FINISHING);

        assertThat(whoHearsWhat()).containsExactly("FIRST_FAILURE: pager", "FIRST_FAILURE: pager");
    }

    @Test
    void aFirstFailureThatEndsTheRunGivesOneAlertForAll() {
        uploadWithRecipients(SIDE_BY_SIDE);
        long run = submit(Map.of("disabled", List.of("b", "c"))).id();
        executor.fail(executor.begin("a"));
        awaitStatus(run, Status.FAILED);

        assertThat(whoHearsWhat()).containsExactly("FAILURE: ops lead pager");
    }

    @Test
    void aKilledRunHasNoFirstFailure() {
        uploadWithRecipients(SIDE_BY_SIDE);
        long run = submit(Map.of("disabled", List.of("b", "c"))).id();
        var a = executor.begin("a");
        ask(run, "kill");
        executor.end(a, AttemptResult.Outcome.KILLED, Map.of());
        awaitStatus(run, Status.KILLED);

        assertThat(whoHearsWhat()).containsExactly("FAILURE: ops lead");
        assertThat(alerts().get(0).subject()).isEqualTo("Flow 'main' was KILLED on Sluice");
    }

    @Test
    void eachRetryIsToldButNotTheLastFailure() {
        uploadWithRecipients("""
                alerts: {retry: [mailto:dev@]}
                nodes:
                  - {name: a, type: command, config: {command: 'true', retries: 2}}
                """);
        long run = submit();
        for (int attempt = 0; attempt < 3; attempt++) {
            executor.fail(executor.begin("a"));
        }
        awaitStatus(run, Status.FAILED);

        assertThat(alerts())
                .extracting(
                        AlertView::subject,
                        AlertView::reason,
                        alert -> alert.about().job().attempt())
                .containsExactly(
                        tuple("Flow 'main' is retrying job 'a' on Sluice", "exit code 3", 1),
                        tuple("Flow 'main' is retrying job 'a' on Sluice", "exit code 3", 0));
    }

    @Test
    void aMissedDeadlineIsMailedOnceToItsOwnRecipientsAndTheDefaults() {
        upload(CHAIN);
        save("/defaults?project=" + project, Map.of("recipients", Map.of("DEADLINE", List.of(address("ops")))));
        Instant start = Scheduler.CLOCK.instant();
        var sla =
                new Deadline(null, Duration.ofMinutes(1), false, true, false, List.of(address("boss"), address("ops")));
        long run = submit(Map.of("deadlines", List.of(sla))).id();
        executor.begin("a");
        awaitJob(run, "a", Status.RUNNING);

        restartAt(start.plusSeconds(30));
        setTime(start.plusSeconds(70));
        awaitReceipt(address("boss"), Receipt.State.SENT);
        restartAt(start.plusSeconds(100));

        assertThat(whoHearsWhat()).containsExactly("DEADLINE: ops boss");
        assertThat(Scheduler.MAIL.mailsTo(address("ops")))
                .extracting(MailServer.Mail::subject)
                .containsExactly("Flow 'main' has missed a deadline on Sluice");
    }

    @Test
    void aBackfillsRunsTellOnlyThoseWhomTheyNameAndItsSummaryTellsAll() {
        uploadWithRecipients(SIDE_BY_SIDE);
        save("/defaults", Map.of("recipients", Map.of("FAILURE", List.of(address("server")))));
        var options =
                Map.of("disabled", List.of("a", "c"), "notifications", Map.of("failureEmails", List.of(address("me"))));
        Instant now = Scheduler.CLOCK.instant();
        Submission submission = scheduler
                .bean(RunRequests.class)
                .check(
                        scheduler.bean(Catalog.class).project(project),
                        scheduler.bean(JsonMapper.class).convertValue(request(options), RunRequest.class),
                        "ana",
                        new Origin(RunKind.BACKFILL, null, 0L),
                        RunDates.of(now, now, ZoneOffset.UTC));
        long run = scheduler.bean(RunLoop.class).call((term, time) -> term.submit(submission, time)::id);
        executor.fail(executor.begin("b"));
        awaitStatus(run, Status.FAILED);

        raise(alerts -> alerts.backfillEnded(projectId, "main", 0, false, "1 of 1 failed", Notifications.DEFAULT));

        assertThat(whoHearsWhat()).containsExactly("FAILURE: me", "FAILURE: ops lead server");
        assertThat(awaitMails("lead", 1).get(0).text())
                .contains("Reason: 1 of 1 failed", "/manager?project=" + project + "&flow=main");
    }

    @Test
    void aMissedScheduleIsToldEvenIfTheFlowIsGone() {
        upload(CHAIN);
        save("/defaults?project=" + project, Map.of("recipients", Map.of("MISSED", List.of(address("ops")))));

        raise(alerts -> alerts.scheduleMissed(projectId, "gone", "noon", "3 times were missed", Notifications.DEFAULT));

        MailServer.Mail mail = awaitMails("ops", 1).get(0);
        assertThat(mail.subject()).isEqualTo("Flow 'gone' has missed a scheduled run on Sluice");
        assertThat(mail.text()).contains("Schedule: noon", "3 times were missed");
    }

    private void raise(Consumer<Alerts> alert) {
        scheduler.bean(RunLoop.class).call((term, now) -> {
            alert.accept(term.duty(Alerts.class));
            return () -> true;
        });
    }
}
