package dev.sluice.flow.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.plan.FlowName;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.plan.StartAfter;
import dev.sluice.flow.plan.StartAfter.On;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitChecksTest extends LoaderScenario {
    private static final String ONE_JOB = "\nnodes: [{name: a, type: noop}]\n";

    private static String waitFor(String config) {
        return "nodes:\n  - name: w\n    type: wait\n    config: {" + config + "}\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            every: 5s                       | f.flow:2: the wait does not say what it is for
            file: a, time: 5m               | f.flow:4: the wait has both 'file' and 'time'
            file: ' '                       | the wait's 'file' is empty
            file: a, every: 30              | every: '30' has no unit
            file: a, every: 10ms            | every is less than a second
            file: a, checkTimeout: 1h       | checkTimeout has to be above zero, and at most 10 minutes
            time: '25:00'                   | Fix: write a time of day like 06:30
            time: 02/06/2019                | does not begin with a four-digit year
            event: a, key: ''               | the wait's 'key' is empty
            event: a, since: yesterday      | since: 'yesterday' is not a length of time
            topic: sluice.tasks             | the topic sluice.tasks is Sluice's or Kafka's own
            topic: __consumer_offsets       | no wait may read it
            topic: a b                      | 'a b' is no name for a topic
            topic: a, match: '('            | match is not a regular expression: Unclosed group
            approval: Ship?, approvers: ',' | approvers names nobody
            event: '${secret.name}'         | a wait with 'event' cannot use a secret
            flow: a/b/c                     | 'a/b/c' does not name a flow
            flow: crm/a, match: day         | match cannot be 'day'. Fix: use interval or date.
            """)
    void aWaitThatCannotWorkIsRefused(String config, String message) {
        assertThat(errors("f.flow", waitFor(config.replace("Ship?", "'Ship?'"))))
                .singleElement()
                .asString()
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            kind: s3                    | there is no kind of wait 's3'
            approval: ok, approver: ana | the key 'approver' has no effect. Fix: did you mean 'approvers'?
            event: a, approvers: ana    | 'approvers' has no effect in a wait with 'event'
            event: a, timeout: 1h       | 'timeout' has no effect among a node's properties
            event: a, retries: 3        | retries has no effect on a wait
            flow: g                     | this waits for the flow 'g', which the project does not have
            flow: f                     | flows depend on each other in a cycle: f waits for f.
            """)
    void aWaitThatMayNotDoWhatWasMeantIsWarnedAbout(String config, String message) {
        assertThat(warnings("f.flow", waitFor(config)))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void valuesThatOnlyARunKnowsAndKeysThatAreInheritedAreLeftAlone() {
        ProjectPlan plan = plan(
                "f.flow",
                "config: {file: x, match: '('}\n" + waitFor("time: '${run.due|+1h}'"),
                "g.flow",
                waitFor("flow: 'crm/${run.label}', match: ' Date '"));

        assertThat(plan.flows()).containsOnlyKeys("f", "g");
    }

    @Test
    void aFlowIsStartedByOneOrSeveralOthersInEitherFormat() {
        ProjectPlan flow2 = plan(
                "f.flow", "startAfter: crm/hourly" + ONE_JOB,
                "g.flow", "startAfter: [f, {flow: crm/x, on: Failure}]" + ONE_JOB);
        ProjectPlan flow1 = plan("f.job", "type=noop\nsluice.startAfter=crm/hourly");

        var hourly = new FlowName("crm", "hourly");
        assertThat(flow2.flows().get("f").rules().startAfter()).containsExactly(new StartAfter(hourly, On.SUCCESS, 1));
        assertThat(flow1.flows().get("f").rules().startAfter()).containsExactly(new StartAfter(hourly, On.SUCCESS, 2));
        assertThat(flow2.flows().get("g").rules().startAfter())
                .containsExactly(
                        new StartAfter(new FlowName(null, "f"), On.SUCCESS, 1),
                        new StartAfter(new FlowName("crm", "x"), On.FAILURE, 1));
    }

    @Test
    void flowsThatWouldStartEachOtherForEverAreRefused() {
        assertThat(errors("f.flow", "startAfter: g" + ONE_JOB, "g.flow", "startAfter: f" + ONE_JOB))
                .containsExactly("f.flow:1: flows depend on each other in a cycle: f starts after g, which starts"
                        + " after f. Fix: remove one of these dependencies.");
    }

    @Test
    void aTriggersDependenciesBecomeWaitsAheadOfTheFlow() {
        ProjectPlan plan = plan("f.flow", """
                trigger:
                  maxWaitMins: 99999999999999999999
                  schedule: {type: cron, value: "0 0/2 * ? * MON-FRI"}
                  triggerDependencies:
                    - {name: a, type: kafka, params: {topic: one, match: 'orders.*done$'}}
                    - {name: b, type: kafka, params: {topic: two}}
                nodes:
                  - {name: trigger-b, type: noop}
                  - {name: load, type: noop, dependsOn: [trigger-b]}
                """);

        assertThat(shape(plan, "f"))
                .containsExactly("trigger-b<trigger-a,trigger-b-2", "load<trigger-b", "trigger-a", "trigger-b-2");
        assertThat(node(plan, "trigger-a").rules().timeout()).isEqualTo(Duration.ofDays(10));
        assertThat(node(plan, "trigger-a").properties())
                .containsEntry("topic", "one")
                .containsEntry("match", "orders.*done$");
        assertThat(plan.flows().get("f").rules().schedules())
                .extracting(FileSchedule::name)
                .containsExactly("trigger");
    }
}
