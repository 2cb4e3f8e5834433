package dev.sluice.gateway.azkaban.run;

import static dev.sluice.flow.engine.Status.FAILED;
import static dev.sluice.flow.engine.Status.QUEUED;
import static dev.sluice.flow.engine.Status.READY;
import static dev.sluice.flow.engine.Status.RUNNING;
import static dev.sluice.flow.engine.Status.SUCCEEDED;
import static dev.sluice.gateway.fixture.Samples.FLOW;
import static dev.sluice.gateway.fixture.Samples.PROJECT;
import static dev.sluice.gateway.fixture.Samples.SALES;
import static dev.sluice.gateway.fixture.Samples.at;
import static dev.sluice.gateway.fixture.Samples.options;
import static dev.sluice.gateway.fixture.Samples.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.capacity.JobList;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.run.ExecutorView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.NodeView.PastAttempt;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.gateway.fixture.Client.Answer;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCallsTest extends GatewayScenario {
    private static final String RUN = "/api/v1/runs/88";

    @BeforeEach
    void aRunIsUnderWay() {
        var retried = List.of(new PastAttempt(0, FAILED, at(21), at(22)));
        var pull = new NodeView(
                "pull", "pull", null, "command", null, List.of(), null, null, null, SUCCEEDED, null, 1, at(23), at(24),
                at(25), retried);
        var sub = new NodeView(
                "sub",
                "sub",
                null,
                "flow",
                "nightly:sub",
                List.of("pull"),
                null,
                null,
                null,
                RUNNING,
                null,
                0,
                at(26),
                null,
                at(26),
                List.of());
        var sum = new NodeView(
                "sub:sum", "sum", "sub", "noop", null, List.of(), null, null, null, QUEUED, null, 0, null, null, at(40),
                List.of());
        var end = new NodeView(
                "sub:end",
                "end",
                "sub",
                "noop",
                null,
                List.of("sum"),
                "all_done",
                null,
                null,
                READY,
                null,
                0,
                null,
                null,
                null,
                List.of());
        scheduler.answers("GET " + RUN, run(RUNNING));
        scheduler.answers("GET " + RUN + "/nodes", List.of(pull, sub, sum, end));
    }

    @Test
    void aRunIsShownWithItsNodesNested() {
        assertReply(call("fetchexecflow"), """
                {execid: 88, project: 'sales', projectId: 12, submitUser: 'admin', submitTime: 10,
                 id: 'nightly', nestedId: 'nightly', flow: 'nightly', flowId: 'nightly', type: null, attempt: 0,
                 status: 'RUNNING', startTime: 20, endTime: -1, updateTime: 30, nodes: [
                  {id: 'pull', nestedId: 'pull', type: 'command', status: 'SUCCEEDED', attempt: 1,
                   startTime: 23, endTime: 24, updateTime: 25,
                   pastAttempts: [{attempt: 0, status: 'FAILED', startTime: 21, endTime: 22}]},
                  {id: 'sub', nestedId: 'sub', type: 'flow', flow: 'nightly:sub', flowId: 'nightly:sub', in: ['pull'],
                   status: 'RUNNING', attempt: 0, startTime: 26, endTime: -1, updateTime: 26, nodes: [
                    {id: 'sum', nestedId: 'sub:sum', type: 'noop', status: 'QUEUED', attempt: 0,
                     startTime: -1, endTime: -1, updateTime: 40},
                    {id: 'end', nestedId: 'sub:end', type: 'noop', in: ['sum'], condition: 'all_done',
                     status: 'READY', attempt: 0, startTime: -1, endTime: -1, updateTime: -1}]}]}""");
    }

    @Test
    void aRunThatHasNotBegunIsPreparing() {
        scheduler.answers("GET " + RUN, run(QUEUED));

        assertThat(call("fetchexecflow").field("status")).isEqualTo("PREPARING");
    }

    @Test
    void anUpdateHasOnlyNewerNodesAndTheFlowsAroundThem() {
        assertReply(call("fetchexecflowupdate", "lastUpdateTime=30"), """
                {id: 'nightly', flow: 'nightly', attempt: 0, status: 'RUNNING', startTime: 20, endTime: -1,
                 updateTime: 30, nodes: [
                  {id: 'sub', flow: 'nightly:sub', status: 'RUNNING', attempt: 0, startTime: 26, endTime: -1,
                   updateTime: 26, nodes: [
                    {id: 'sum', status: 'QUEUED', attempt: 0, startTime: -1, endTime: -1, updateTime: 40}]}]}""");
        assertReply(
                call("fetchexecflowupdate", "lastUpdateTime=40"),
                "{status: 'RUNNING', startTime: 20, endTime: -1, updateTime: 30}");
    }

    @Test
    void flowInfoGivesTheOptionsBackInAzkabansSpelling() {
        var options = new RunOptions(
                Map.of("day", "monday"),
                Map.of("pull", Map.of("v", "1")),
                List.of("pull", "sub:sum"),
                FailureAction.CANCEL_IMMEDIATELY,
                Overlap.PIPELINE_CHILDREN,
                new Notifications(List.of("won@example.org"), List.of(), false, true, Map.of()),
                null,
                List.of(),
                false);
        scheduler.answers("GET " + RUN, run(88, RUNNING, options, List.of(86L, 87L)));
        projects.answers("GET " + SALES + "/flows", List.of(FLOW));

        assertReply(call("flowInfo"), """
                {successEmails: ['won@example.org'], successEmailsOverride: true,
                 failureEmails: ['ops@example.org'], failureEmailsOverride: false,
                 notifyFailureFirst: false, notifyFailureLast: true, failureAction: 'cancelImmediately',
                 concurrentOptions: 'pipeline', pipelineLevel: 2, pipelineExecution: 87, queueLevel: 0,
                 flowParam: {day: 'monday'}, runtimeProperties: {ROOT: {day: 'monday'}, pull: {v: '1'}},
                 nodeStatus: {pull: 'SUCCEEDED', sub: 'RUNNING'},
                 disabled: [{name: 'pull', children: null, embeddedFlow: false},
                  {name: 'sub', embeddedFlow: true, children: [{name: 'sum', children: null, embeddedFlow: false}]}]}
                """);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "cancelFlow, kill, SUCCEEDED, error, Execution 88 of flow nightly isn't running.",
                "pauseFlow, pause, KILLING, error, Execution 88 with status KILLING cannot be paused.",
                "pauseFlow, pause, QUEUED, error, Execution 88 of flow nightly isn't running.",
                "resumeFlow, unpause, FAILED, resume, Execution 88 of flow nightly isn't running.",
                "retryFailedJobs, retry-failed, FAILED, error, Flow has already finished. Please re-execute."
            })
    void controlIsSilentOrRefusedInAzkabansWords(String name, String route, Status status, String key, String text) {
        scheduler.answers("POST " + RUN + "/" + route, run(RUNNING));
        assertThat(call(name).text()).isEqualTo("{ }");

        scheduler.answers("GET " + RUN, run(status));
        scheduler.refuses("POST " + RUN + "/" + route, status.isFinal() ? ErrorCode.RUN_ENDED : ErrorCode.CONFLICT);
        assertReply(call(name), "{%s: \"%s\"}".formatted(key, text));
    }

    @Test
    void anUnknownRunIsNamed() {
        scheduler.refuses("GET " + RUN, ErrorCode.RUN_NOT_FOUND);

        assertReply(call("fetchexecflow"), "{error: \"Cannot find execution '88'\"}");
    }

    @Test
    void unfinishedRunsAreListedAndAMisspeltProjectIsNotIdle() {
        projects.answers("GET " + SALES, PROJECT);
        projects.refuses("GET /api/v1/projects/sails", ErrorCode.PROJECT_NOT_FOUND);

        scheduler.answers("GET /api/v1/runs/unfinished", List.of(87, 88));
        assertReply(running("sales"), "{execIds: [87, 88]}");
        assertThat(scheduler.last().line()).contains("project=sales", "flow=nightly");

        scheduler.answers("GET /api/v1/runs/unfinished", List.of());
        assertReply(running("sales"), "{}");
        assertThat(running("sails").field("error")).isEqualTo("Project 'sails' not found.");
    }

    @Test
    void aLogIsEscapedButMeasuredInItsOwnBytes() {
        logs.answers("GET " + RUN + "/log", new LogRange("a > 'b' & é报😀\n", 3, 20, 23, LogRange.State.COMPLETE));

        assertReply(
                call("fetchExecJobLogs", "jobId=sub:sum", "offset=2", "length=50", "attempt=1"),
                "{data: \"a &gt; 'b' &amp; &eacute;&#25253;&#128512;\\n\", offset: 3, length: 20}");
        assertThat(logs.last().line()).endsWith("?job=sub%3Asum&attempt=1&offset=2&length=50");
    }

    @Test
    void aJobThatRanSilentlyHasALineOfLogAndOneThatNeverRanHasNone() {
        logs.answers("GET " + RUN + "/log", new LogRange("", 0, 0, 0, LogRange.State.COMPLETE));
        scheduler.answers("GET " + RUN + "/attempts?job=ran", List.of(Map.of("status", SUCCEEDED)));
        scheduler.answers("GET " + RUN + "/attempts?job=passed", List.of(Map.of("status", Status.CANCELLED)));

        assertReply(
                call("fetchExecJobLogs", "jobId=ran", "offset=0", "length=99"),
                "{data: '[sluice] The job printed nothing.\\n', offset: 0, length: 34}");
        assertReply(
                call("fetchExecJobLogs", "jobId=ran", "offset=34", "length=99"), "{data: '', offset: 34, length: 0}");
        assertReply(
                call("fetchExecJobLogs", "jobId=passed", "offset=0", "length=99"), "{data: '', offset: 0, length: 0}");
    }

    @Test
    void statusNeedsNoLoginAndNoScheduler() {
        assertThat(anonymous.get("/status").json().path("executorStatusMap")).isEqualTo(json("{}"));

        scheduler.answers("GET /internal/v1/executors", List.of(executor(1, "a", 5, true), executor(2, "b", 6, false)));
        var status = anonymous.get("/status");

        assertThat(status.field("isDatabaseUp")).isEqualTo("true");
        assertThat(status.json().path("executorStatusMap"))
                .isEqualTo(json("{'1': {id: 1, host: 'a', port: 5, isActive: true}}"));
    }

    private static Answer running(String project) {
        return ajax.get("/executor", "ajax=getRunning", "project=" + project, "flow=nightly");
    }

    private static Answer call(String name, String... parameters) {
        return ajax.post("/executor?execid=88&ajax=" + name, parameters);
    }

    private static ExecutorView executor(long id, String host, int port, boolean active) {
        return new ExecutorView(
                id,
                host,
                port,
                64,
                0,
                active,
                false,
                false,
                0,
                List.of(),
                List.of(),
                Map.of(),
                new JobList(0, List.of()));
    }
}
