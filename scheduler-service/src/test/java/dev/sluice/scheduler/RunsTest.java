package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.FailureAction;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RunsTest extends SchedulerScenario {

    @Test
    void aRunIsReportedFromItsSubmissionToItsEnd() {
        upload(CHAIN);
        RunView submitted = submit(Map.of("label", "for ${region}", "parameters", Map.of("region", "eu")));
        long run = submitted.id();
        assertThat(submitted).isEqualTo(run(run));
        assertThat(submitted.label()).isEqualTo("for eu");

        var a = executor.begin("a");
        awaitJob(run, "a", Status.RUNNING);
        assertThat(nodes(run))
                .extracting(NodeView::path, NodeView::status, NodeView::dependsOn)
                .containsExactly(tuple("a", Status.RUNNING, List.of()), tuple("b", Status.READY, List.of("a")));
        assertThat(executorView().busy()).isEqualTo(1);

        executor.end(a, Outcome.SUCCEEDED, Map.of("rows", "42"));
        var b = executor.begin("b");
        assertThat(expand(b, "${rows} ${region} ${azkaban.flow.execid}")).isEqualTo("42 eu " + run);
        assertThat(List.of(a.workspace().used(), b.workspace().used())).containsExactly(false, true);
        executor.succeed(b);

        awaitStatus(run, Status.SUCCEEDED);
        assertThat(attempts(run, "a"))
                .extracting(AttemptView::task, AttemptView::exitCode, AttemptView::logLength, AttemptView::outputs)
                .containsExactly(tuple(a.task(), 0, 17L, Map.of("rows", "42")));
        executor.next(Order.Receipt.class, receipt -> receipt.tasks().contains(b.task()));
        assertThat(executor.next(Order.Release.class, release -> release.run() == run)
                        .keep())
                .isFalse();
    }

    @Test
    void theJournalSaysWhyAndCanBeReadInAnyPieces() {
        upload(CHAIN.replace("name: b", "name: 报表"));
        long run = submit();
        executor.fail(executor.begin("a"));
        awaitStatus(run, Status.FAILED);

        LogRange whole = journal(run, 0, 100_000);
        assertThat(whole.state()).isEqualTo(LogRange.State.COMPLETE);
        assertThat(whole.text().replaceAll("(?m)^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z ", ""))
                .isEqualTo("""
                run RUNNING
                job a QUEUED: waiting for a free slot
                job a RUNNING
                job a FAILED: exit code 3
                run FAILED_FINISHING: job a failed: exit code 3
                job 报表 CANCELLED: nothing new starts after a failure, and job a failed: exit code 3
                run FAILED: job a failed: exit code 3
                """);
        var pieces = new StringBuilder();
        for (LogRange piece = journal(run, 0, 23); piece.length() > 0; ) {
            pieces.append(piece.text());
            piece = journal(run, piece.offset() + piece.length(), 23);
        }
        assertThat(pieces).hasToString(whole.text());
    }

    @Test
    void badRequestsAreRefusedWithTheirCauseAndLeaveNoRun() {
        assertThat(refusal(this::submit)).startsWith("PROJECT_NOT_FOUND");
        upload(CHAIN);
        assertThat(refusal(() -> submit(Map.of("flow", "other")))).startsWith("FLOW_NOT_FOUND");
        assertThat(refusal(() -> submit(Map.of("disabled", List.of("c")))))
                .startsWith("JOB_NOT_FOUND")
                .contains("'c'");
        assertThat(refusal(() -> submit(Map.of("parameters", Map.of("flowPriority", "high")))))
                .startsWith("INVALID_REQUEST")
                .contains("flowPriority", "'high'");
        assertThat(refusal(() -> submit(Map.of("parameters", Map.of("k", "a\0b")))))
                .startsWith("INVALID_REQUEST");
        assertThat(refusal(() -> submit(Map.of("parameters", Map.of("k", "x".repeat(1 << 20))))))
                .startsWith("TOO_LARGE");
        locks.put("main", "Closed for the audit.");
        deliver();
        assertThat(refusal(this::submit)).startsWith("FLOW_LOCKED").endsWith("Closed for the audit.");
        assertThat(get("/api/v1/runs/count?project=" + project, RunCount.class).count())
                .isZero();
    }

    @Test
    void aLateDeliveryOfAProjectDoesNotUndoANewerOne() {
        upload(CHAIN);
        deliver();
        deliver(1, true);
        assertThat(submit(Map.of("project", project.toLowerCase(Locale.ROOT))).project())
                .isEqualTo(project);
    }

    @Test
    void runsOfOneFlowQueueByDefaultOrAreRefused() {
        upload(CHAIN);
        long first = submit();
        RunView second = submit(Map.of());
        assertThat(second.status()).isEqualTo(Status.QUEUED);
        assertThat(second.overlaps()).containsExactly(first);
        assertThat(refusal(() -> submit(Map.of("overlap", "skip")))).startsWith("ALREADY_RUNNING");

        executor.fail(executor.begin("a"));
        assertThat(executor.nextTask("a").workspace().run()).isEqualTo(second.id());
    }

    @Test
    void requestsWithOneIdempotencyKeyGiveOneRun() {
        upload(CHAIN);
        var calls = IntStream.range(0, 8)
                .mapToObj(i ->
                        CompletableFuture.supplyAsync(() -> submitOnce(Map.of()), task -> new Thread(task).start()))
                .toList();
        assertThat(calls.stream().map(call -> call.join().id()).distinct()).hasSize(1);
        assertThat(List.of(
                        Map.of("parameters", Map.of("day", "other")),
                        Map.of("date", "2020-01-01"),
                        Map.of("disabled", List.of("b")),
                        Map.of("overlap", "ALLOW")))
                .allSatisfy(
                        other -> assertThat(refusal(() -> submitOnce(other))).startsWith("CONFLICT"));
        assertThat(get("/api/v1/runs/count?project=" + project, RunCount.class).count())
                .isEqualTo(1);
    }

    private RunView submitOnce(Map<String, ?> options) {
        return scheduler
                .api()
                .post()
                .uri("/api/v1/runs")
                .header("Idempotency-Key", project)
                .body(request(options))
                .retrieve()
                .body(RunView.class);
    }

    @Test
    void listsArePagedNewestFirstAndFiltered() {
        upload("nodes: [{name: a, type: noop}]");
        List<Long> runs = List.of(submit(), submit(), submit());
        String list = "/api/v1/runs?project=" + project + "&flow=main&status=succeeded&limit=2";

        JsonNode first = get(list, JsonNode.class);
        assertThat(idsIn(first)).containsExactly(runs.get(2), runs.get(1));
        JsonNode last = get(list + "&cursor=" + first.get("next").asString(), JsonNode.class);
        assertThat(idsIn(last)).containsExactly(runs.get(0));
        assertThat(last.path("next").isString()).isFalse();
        assertThat(idsIn(get(list + "&skip=1", JsonNode.class))).containsExactly(runs.get(1), runs.get(0));
        assertThat(idsIn(get(list + "&unfinished=true", JsonNode.class))).isEmpty();
    }

    private static List<Long> idsIn(JsonNode page) {
        return page.get("items")
                .valueStream()
                .map(run -> run.get("id").asLong())
                .toList();
    }

    @Test
    void theFilesFailureActionCountsUnlessTheRequestHasOne() {
        upload("config: {failure.action: cancel_all}\nnodes: [{name: a, type: noop}]");
        assertThat(submit(Map.of()).options().failureAction()).isEqualTo(FailureAction.CANCEL_IMMEDIATELY);
        assertThat(submit(Map.of("failureAction", "FINISH_POSSIBLE")).options().failureAction())
                .isEqualTo(FailureAction.FINISH_POSSIBLE);
    }

    @Test
    void anOverrideReachesALiveRunAndStaysWithItsVersion() {
        upload(CHAIN);
        submit();
        var a = executor.begin("a");
        overrides = List.of(new ProjectState.JobOverride(1, Map.of("command", "edited")));
        deliver();
        upload(CHAIN);
        executor.succeed(a);
        var b = executor.begin("b");
        assertThat(expand(b, "${command}")).isEqualTo("edited");
        assertThat(b.workspace().version()).isEqualTo(1);
        assertThat(scheduler
                        .internal()
                        .get()
                        .uri("/internal/v1/projects/" + projectId + "/versions-in-use")
                        .retrieve()
                        .body(int[].class))
                .containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aResumedRunKeepsItsVersionOutputsAndFilesUnlessAskedOtherwise() {
        upload(CHAIN);
        long run = submit(Map.of("parameters", Map.of("day", "monday", "region", "eu")))
                .id();
        var a = executor.begin("a");
        executor.end(a, Outcome.SUCCEEDED, Map.of("rows", "42"));
        executor.fail(executor.begin("b"));
        awaitStatus(run, Status.FAILED);
        assertThat(executor.next(Order.Release.class, release -> release.run() == run)
                        .keep())
                .isTrue();
        upload(CHAIN);

        assertThat(ask(run, "resume").status()).isEqualTo(Status.RUNNING);
        var again = executor.begin("b");
        String seen = "${rows} ${day} ${region} ${azkaban.flow.projectversion} ${azkaban.flow.start.timestamp}";
        String start = expand(a, "${azkaban.flow.start.timestamp}");
        assertThat(expand(again, seen)).isEqualTo("42 monday eu 1 " + start);
        assertThat(again.workspace().uuid()).isEqualTo(a.workspace().uuid());
        executor.fail(again);
        awaitStatus(run, Status.FAILED);

        post("/api/v1/runs/" + run + "/resume", Map.of("newestVersion", true, "parameters", Map.of("day", "tuesday")));
        var newest = executor.begin("b");
        assertThat(expand(newest, seen)).isEqualTo("42 tuesday eu 2 " + start);
        executor.succeed(newest);
        awaitStatus(run, Status.SUCCEEDED);
        assertThat(attempts(run, "b")).extracting(AttemptView::version).containsExactly(1, 1, 2);
        assertThat(journal(run, 0, 10_000).text())
                .containsSubsequence(
                        "resumed by admin, with version 1\n",
                        "resumed by admin, with version 2 and other parameters\n");
        assertThat(refusal(() -> ask(run, "resume"))).startsWith("CONFLICT");
        assertThat(ask(run, "rerun").options()).isEqualTo(run(run).options());
    }

    @Test
    void aRunIsKillingUntilItsJobIsGone() {
        upload(CHAIN);
        long run = submit();
        var a = executor.begin("a");
        assertThat(ask(run, "pause").reason()).isEqualTo("paused by admin");
        assertThat(ask(run, "kill").status()).isEqualTo(Status.KILLING);
        assertThat(refusal(() -> ask(run, "pause"))).startsWith("CONFLICT");

        executor.end(a, Outcome.KILLED, Map.of());
        assertThat(awaitStatus(run, Status.KILLED).reason()).isEqualTo("killed by admin");
        assertThat(refusal(() -> ask(run, "kill"))).startsWith("RUN_ENDED");
        assertThat(refusal(() -> ask(0, "kill"))).startsWith("RUN_NOT_FOUND");
    }

    @Test
    void textThatPostgresRefusesDoesNotStopTheLoop() {
        upload(CHAIN);
        long run = submit();
        executor.end(executor.begin("a"), Outcome.SUCCEEDED, Map.of("k\0", "x\0y"));
        awaitJob(run, "a", Status.SUCCEEDED);
        assertThat(attempts(run, "a").get(0).outputs()).isEqualTo(Map.of("k\uFFFD", "x\uFFFDy"));
    }
}
