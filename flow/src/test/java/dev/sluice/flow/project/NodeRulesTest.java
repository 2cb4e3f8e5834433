package dev.sluice.flow.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.plan.ForEach;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.Param;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.plan.TriggerRule;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeRulesTest extends LoaderScenario {
    private static final NodeRules ALL = new NodeRules(
            false,
            false,
            null,
            null,
            false,
            TriggerRule.NONE_FAILED,
            "${item.x} > 1",
            LocalDate.of(2030, 1, 2),
            new ForEach("[\"a\",\"b, c\"]", 3),
            "data team",
            Map.of("dwh", 2, "memory", 10),
            "etl",
            -5,
            false);

    @Test
    void bothFormatsGiveTheSameRules() {
        ProjectPlan yaml = plan("f.flow", """
                nodes:
                  - name: a
                    type: noop
                    triggerRule: None_Failed
                    onlyIf: ${item.x} > 1
                    start: 2030/1/2
                    forEach: [a, "b, c"]
                    concurrency: 3
                    owner: data team
                    pool: {dwh: 2, memory: 10}
                    queue: etl
                    priority: -5
                """);
        ProjectPlan jobs = plan("a.job", """
                type=noop
                sluice.triggerRule=none_failed
                sluice.onlyIf=${item.x} > 1
                sluice.start=20300102
                sluice.forEach=["a","b, c"]
                sluice.concurrency=3
                sluice.owner=data team\s
                sluice.pool=dwh, memory: 10
                sluice.slots=2
                sluice.queue=etl
                sluice.priority=-5
                """);

        assertThat(node(yaml, "a").rules()).isEqualTo(ALL);
        assertThat(node(jobs, "a").rules()).isEqualTo(ALL);
    }

    @Test
    void parametersAreDeclaredInFullOrByTheirDefault() {
        var flow = plan("f.flow", """
                        params:
                          region: {default: EU, choices: [eu, us], description: Where}
                          limit: {type: integer, min: 1, default: "+07"}
                          parts: [a, b]
                          day: ${run.date}
                          ticket:
                        nodes: [{name: a, type: command, config: {command: "echo ${ticket}"}}]
                        """).flows().get("f");

        assertThat(flow.rules().params())
                .containsExactly(
                        new Param("region", Param.Type.STRING, "eu", List.of("eu", "us"), null, null, "Where"),
                        new Param("limit", Param.Type.INTEGER, "7", List.of(), BigDecimal.ONE, null, null),
                        new Param("parts", Param.Type.LIST, "[\"a\",\"b\"]", List.of(), null, null, null),
                        new Param("day", Param.Type.STRING, "${run.date}", List.of(), null, null, null),
                        new Param("ticket", Param.Type.STRING, null, List.of(), null, null, null));
        assertThat(flow.parameters()).containsOnlyKeys("region", "limit", "parts", "day");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            nodes: [{name: a, type: noop, triggerRule: all_ok}]                         ; triggerRule cannot be 'all_ok'
            nodes: [{name: a, type: noop, triggerRule: always, condition: all_done}]    ; both a condition and a triggerRule
            nodes: [{name: a, type: noop, onlyIf: "${region} == eu"}]                   ; unknown word 'eu'. Fix: use ${name}, ${job:key}, a number, a string in quotes
            nodes: [{name: a, type: noop, onlyIf: "'x${region}' == 'xeu'"}]             ; no effect inside the string
            nodes: [{name: a, type: noop, start: 2/1/2030}]                             ; day and month could be confused
            nodes: [{name: a, type: noop, forEach: "[a, b]"}]                           ; is not a list
            nodes: [{name: a, type: noop, forEach: a}, {name: "a[0]", type: noop}]      ; reads as an item of 'a'
            nodes: [{name: a, type: noop, concurrency: 2}]                              ; cannot be used without forEach
            nodes: [{name: a, type: flow, forEach: x, nodes: [{name: b, type: noop, dependsOnPast: true}]}] ; repeated by a forEach
            nodes: [{name: a, type: noop, pool: {dwh: 0}}]                              ; the number of slots is '0'
            nodes: [{name: a, type: noop, onTimeout: skip}]                             ; on a job that is not a wait
            {params: {n: [a, "${run.date}"]}, nodes: []}                                ; cannot hold a reference
            {params: {n: {type: integer, default: x}}, nodes: []}                       ; 'x' is not a whole number
            {params: {n: {default: c, choices: [a, b]}}, nodes: []}                     ; 'c' is not among its choices
            {params: {n: }, schedules: [{cron: "@daily"}], nodes: []}                   ; The parameter 'n' has no default
            {params: {n: }, schedules: [{cron: "@daily", params: {n: "${run.date}"}}], nodes: []} ; make it the parameter's default
            """)
    void aFaultIsRefusedWithItsCause(String file, String error) {
        assertThat(errors("f.flow", file)).singleElement().asString().contains(error);
    }

    @Test
    void aJoinThatIsUsuallySkippedDrawsAWarning() {
        String flow = """
                nodes:
                  - {name: load, type: noop}
                  - {name: close, type: noop, dependsOn: [load], onlyIf: "${run.date|d} == 1"}
                  - {name: report, type: noop, dependsOn: [close]}
                  - {name: publish, type: noop, dependsOn: [load, report]%s}
                """;

        assertThat(warnings("f.flow", flow.replace("%s", "")))
                .singleElement()
                .asString()
                .startsWith("f.flow:5: warning: 'publish' is skipped whenever the onlyIf of 'close' is false");
        assertThat(warnings("f.flow", flow.replace("%s", ", triggerRule: none_failed")))
                .isEmpty();
    }

    @Test
    void aReferenceInARuleIsCheckedLikeAnyOther() {
        assertThat(warnings("f.flow", """
                        params: {regions: [eu]}
                        nodes:
                          - {name: a, type: command, forEach: "${region}", config: {command: "echo ${item} ${item.name}"}}
                        """))
                .singleElement()
                .asString()
                .contains("${region} is not defined", "did you mean 'regions'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            {name: a, type: noop, config: {triggerRule: all_done}}           ; 'triggerRule' has no effect among a node's properties. Fix: write it beside the node's name.
            {name: a, type: wait, config: {time: 1m, queue: etl}}            ; 'queue' has no effect among
            {name: a, type: wait, pool: dwh, config: {time: 1m}}             ; pool has no effect on a wait
            {name: a, type: wait, dependsOnPast: true, config: {time: 1m}}   ; dependsOnPast has no effect on a wait
            {name: a, type: noop}, {name: b, type: noop, forEach: '${a:x}'}  ; ${a:x} gets no value, because 'b' does not depend on 'a'
            {name: a, type: noop}, {name: s, type: flow, nodes: [{name: b, type: noop, config: {k: '${a:x}'}}]} ; add 'a' to the dependsOn of 's'
            """)
    void whatWouldSilentlyDoNothingIsWarnedAbout(String nodes, String message) {
        assertThat(warnings("f.flow", "nodes: [" + nodes + "]"))
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void aRuleInAJobFileNeedsItsPrefixButAWaitMayInheritAPool() {
        assertThat(warnings(
                        "all.properties", "sluice.pool=dwh\nretries=2",
                        "w.job", "type=wait\ntime=1m",
                        "a.job", "type=noop\ndependencies=w\ntriggerRule=all_done\nqueue=default"))
                .singleElement()
                .asString()
                .endsWith("Fix: write it as sluice.triggerRule.");
    }

    @Test
    void anAncestorsOutputAndAVariableWithARulesNameAreFine() {
        ProjectPlan plan = plan("f.flow", """
                nodes:
                  - {name: a, type: noop}
                  - {name: b, type: wait, dependsOn: [a], config: {time: '${timeout}', timeout: 1m}}
                  - name: sub
                    type: flow
                    dependsOn: [b]
                    nodes: [{name: c, type: noop, config: {k: '${a:x} ${hiveconf:day}'}}]
                """);

        assertThat(plan.flows()).containsKey("f");
    }

    @Test
    void anItemMayBeAMap() {
        ProjectPlan plan = plan("f.flow", "nodes: [{name: a, type: noop, forEach: [{table: 'a\"b', days: 07}, c]}]");

        assertThat(node(plan, "a").rules().forEach().list())
                .isEqualTo("[{\"table\":\"a\\\"b\",\"days\":\"07\"},\"c\"]");
    }
}
