package dev.sluice.flow.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.plan.AlertKind;
import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.plan.ProjectPlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest extends LoaderScenario {

    @Test
    void aFlowFileGivesRulesForItsRunsAndItsNodes() {
        ProjectPlan plan = plan("f.flow", """
                overlap: " Skip"
                maxActiveRuns: 3
                label: orders ${run.date}
                deadline: 2h
                timeout: 1h 30m
                alerts:
                  failure: [mailto:ops@example.org, team-chat, Ana@example.org]
                  firstFailure: one, two
                  missed: MAILTO:ops@example.org
                nodes:
                  - {name: a, type: noop, latestOnly: Yes, dependsOnPast: TRUE, timeout: 10m, deadline: 5m}
                  - {name: b, type: flow, latestOnly: true, nodes: [{name: c, type: noop}]}
                """);

        assertThat(plan.flows().get("f").rules())
                .isEqualTo(new FlowRules(
                        List.of(),
                        Overlap.SKIP,
                        3,
                        "orders ${run.date}",
                        Duration.ofHours(2),
                        Duration.ofMinutes(90),
                        Map.of(
                                AlertKind.FAILURE,
                                        List.of("mailto:ops@example.org", "team-chat", "mailto:Ana@example.org"),
                                AlertKind.FIRST_FAILURE, List.of("one", "two"),
                                AlertKind.MISSED, List.of("mailto:ops@example.org")),
                        false,
                        List.of(),
                        List.of()));
        assertThat(node(plan, "a").rules())
                .isEqualTo(timeRules(true, true, Duration.ofMinutes(5), Duration.ofMinutes(10)));
        assertThat(node(plan, "b").rules()).isEqualTo(timeRules(true, false, null, null));
        assertThat(node(plan, "c").rules()).isEqualTo(NodeRules.NONE);
    }

    private static NodeRules timeRules(boolean latestOnly, boolean onPast, Duration deadline, Duration timeout) {
        return new NodeRules(
                latestOnly, onPast, deadline, timeout, false, null, null, null, null, null, Map.of(), null, 0, false);
    }

    @Test
    void everyFaultIsReportedOnItsLine() {
        assertThat(errors("f.flow", """
                        overlap: pipeline
                        maxActiveRuns: 0
                        deadline: soon
                        latestOnly: true
                        alerts:
                          failed: [chat]
                          success: [https://example.org/hook]
                        nodes:
                          - {name: a, type: noop, dependsOnPast: maybe}
                          - {name: b, type: noop, label: x}
                          - {name: c, type: flow, timeout: 1h, nodes: [{name: d, type: noop}]}
                        """))
                .zipSatisfy(
                        List.of(
                                "f.flow:1: overlap cannot be 'pipeline'. Fix: use one of queue, skip, allow.",
                                "f.flow:2: maxActiveRuns is '0'",
                                "f.flow:3: deadline: 'soon'",
                                "f.flow:4: 'latestOnly' cannot be used at the top of a file",
                                "f.flow:6: unknown key 'failed' in alerts",
                                "f.flow:7: 'https://example.org/hook' is neither a mail address nor",
                                "f.flow:9: dependsOnPast cannot be 'maybe'. Fix: write true or false.",
                                "f.flow:10: 'label' cannot be used in a node",
                                "f.flow:11: 'timeout' cannot be used on an embedded flow"),
                        (error, start) -> assertThat(error).startsWith(start));
    }

    @Test
    void jobFilesSpellTheKeysWithAPrefixAndInheritThem() {
        ProjectPlan plan = plan(
                "shared.properties", "sluice.overlap=ALLOW \nsluice.timeout=10m\nsluice.alerts.retry=chat",
                "a.job", "type=noop\nsluice.deadline=5m\nsluice.latestOnly=true",
                "b.job", "type=noop\ndependencies=a\nsluice.deadline=2h\nsluice.flow.timeout=3h\nsluice.label=x");

        assertThat(plan.flows().get("b").rules())
                .isEqualTo(new FlowRules(
                        List.of(),
                        Overlap.ALLOW,
                        null,
                        "x",
                        Duration.ofHours(2),
                        Duration.ofHours(3),
                        Map.of(AlertKind.RETRY, List.of("chat")),
                        false,
                        List.of(),
                        List.of()));
        assertThat(node(plan, "a").rules())
                .isEqualTo(timeRules(true, false, Duration.ofMinutes(5), Duration.ofMinutes(10)));
        assertThat(node(plan, "b").rules()).isEqualTo(timeRules(false, false, null, Duration.ofMinutes(10)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            sluice.overlap=skip              ; has no effect in a job that others depend on
            sluice.latestonly=true           ; did you mean 'sluice.latestOnly'?
            sluice.cron=@daily               ; through the API
            retry.backoff.factor=double      ; which is not a number
            retry.backoff.max=1h             ; which is not a whole number
            env.D=${run.date|-1}             ; '-1' is not an offset
            env.D=${run.date|YYYYMMdd}       ; you may mean yyyy
            env.D=${run.date|yyyy-mm-dd}     ; you may mean MM
            env.D=${type|-1d}                ; 'type' is 'command', which is not a date
            env.D=${run.dat|yyyy}            ; stays as written unless a parameter, an output or the executor provides it. Fix: did you mean 'run.date'?
            """)
    void whatWillNotWorkAsMeantGetsAWarning(String line, String warning) {
        assertThat(warnings("a.job", "type=command\ncommand=true\n" + line, "b.job", "type=noop\ndependencies=a"))
                .singleElement()
                .asString()
                .startsWith("a.job:3: ")
                .contains(warning);
    }

    @Test
    void theKeysOfARunAndOtherProgramsFiltersDrawNoWarning() {
        assertThat(warnings("a.job", """
                        type=command
                        retry.backoff.factor=1.5
                        command=echo ${run.date} ${run.zone} ${run.interval.end|-1h} ${run.due|+1d|HH:mm} ${user|upper}
                        """)).isEmpty();
    }
}
