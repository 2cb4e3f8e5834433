package dev.sluice.gateway.azkaban.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.ScheduleView.Status;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Overlap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScheduleListsTest extends ScheduleScenario {
    private static final String FLOW = "&projectId=12&flowId=nightly";

    @Test
    void aScheduleIsShownWithItsOptions() {
        schedulerHas(schedule(
                CRON,
                new RunRequest(
                        "sales",
                        "nightly",
                        null,
                        Map.of("day", "monday"),
                        null,
                        List.of("sub:sum"),
                        FailureAction.CANCEL_IMMEDIATELY,
                        Overlap.PIPELINE_CHILDREN,
                        null,
                        null,
                        null,
                        null,
                        false)));

        assertReply(ajax.get("/schedule?ajax=fetchSchedule" + FLOW), """
                {schedule: {scheduleId: '7', submitUser: 'ana', cronExpression: '0 20 14 1 3 ?', period: 'null',
                 firstSchedTime: '1970-01-01 08:00:00', nextExecTime: '2044-03-01 14:20:00', backExecuteOnce: false,
                 executionOptions: {flowParameters: {day: 'monday'}, runtimeProperties: {}, slaOptions: [],
                  disabledJobs: [{name: 'sub', embeddedFlow: true,
                                  children: [{name: 'sum', children: null, embeddedFlow: false}]}],
                  failureAction: 'CANCEL_ALL', failureActionOverridden: true, concurrentOption: 'pipeline',
                  pipelineLevel: 2, pipelineExecutionId: null, queueLevel: 0, mailCreator: 'default', memoryCheck: true,
                  successEmails: [], failureEmails: [], successEmailsOverridden: false, failureEmailsOverridden: false,
                  notifyOnFirstFailure: true, notifyOnLastFailure: false}}}""");
        assertThat(scheduler.last().line()).contains("projectId=12", "flow=nightly", "name=azkaban");
    }

    @Test
    void aPeriodInAnotherZoneIsShownInTheServers() {
        schedulerHas(schedule(timing("{period: '1M', start: '2044-02-01T06:20', timezone: 'UTC'}"), PLAIN));

        var shown = ajax.get("/schedule?ajax=fetchSchedule" + FLOW).json().path("schedule");

        assertThat(shown.path("period").asString()).isEqualTo("1 month(s)");
        assertThat(shown.path("firstSchedTime").asString()).isEqualTo("2044-02-01 14:20:00");
        assertReply(ajax.post("/schedule?ajax=loadFlow"), """
                {items: [{scheduleId: 7, projectname: 'sales', flowname: 'nightly', time: 2337920400000, cron: null,
                          period: 2505600000, history: false}]}""");
    }

    @Test
    void aOneOffThatHasFiredIsGone() {
        schedulerHas(schedule("azkaban", timing("{at: '2020-02-01T06:20'}"), PLAIN, Status.ENDED));

        assertReply(ajax.get("/schedule?ajax=fetchSchedule" + FLOW), "{}");
        assertReply(ajax.get("/schedule?ajax=fetchSchedules"), "{}");
    }

    @Test
    void flowInfoSaysWhenAScheduledFlowIsNextDue() {
        String flowInfo = "/executor?ajax=flowInfo&project=sales&flow=nightly";
        assertReply(ajax.get(flowInfo), "{successEmails: [], failureEmails: ['ops@example.org']}");

        schedulerHas(schedule(CRON, PLAIN));
        assertThat(ajax.get(flowInfo).json().path("scheduled").asLong()).isEqualTo(NEXT.toEpochMilli());
    }

    @Test
    void aTriggerIsShownPausedAndResumed() {
        assertReply(ajax.get("/flowtrigger?ajax=fetchTrigger" + FLOW), "{}");
        assertThat(ajax.get("/flowtrigger?ajax=pauseTrigger" + FLOW).field("error"))
                .contains("no scheduled trigger");

        schedulerHas(schedule("trigger", CRON, PLAIN, Status.ACTIVE));
        assertReply(ajax.get("/flowtrigger?ajax=fetchTrigger" + FLOW), """
                {flowTrigger: {cronExpression: '0 20 14 1 3 ?', submitUser: 'ana', maxWaitMin: null, dependencies: '[]',
                 firstSchedTime: '1970-01-01 08:00:00', nextExecTime: '2044-03-01 14:20:00', isPaused: false}}""");
        for (String command : List.of("pause", "resume")) {
            scheduler.answers("POST " + SCHEDULES + "/7/" + command, Map.of());
            assertReply(ajax.get("/flowtrigger?ajax=" + command + "Trigger" + FLOW), "{status: 'success'}");
            assertThat(scheduler.last().line()).endsWith("/7/" + command);
        }
    }

    @Test
    void thePageListsSchedulesAsText() {
        schedulerHas(schedule(CRON, PLAIN));

        assertThat(ajax.get("/schedule").text()).contains("sales.nightly, azkaban: In &lt;words&gt;");
    }
}
