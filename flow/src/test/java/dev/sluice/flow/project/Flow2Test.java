package dev.sluice.flow.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.ProjectPlan;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Flow2Test extends LoaderScenario {
    private static final String ONE_JOB = "nodes: [{name: a, type: noop}]\n";

    @Test
    void aFileCompilesToAFlowAndTheFlowsWrittenInsideIt() {
        ProjectPlan plan = plan("p.project", MARKER, "top/etl.flow", """
                config:
                  param.override.day: monday
                  failure.action: finish_all_possible
                  notify.emails: Ops@example.org
                nodes:
                  - name: sub
                    type: flow
                    dependsOn: [First]
                    condition: all_done
                    config: {region: eu, type: other}
                    nodes:
                      - {name: first, type: noop}
                      - {name: last, type: noop, dependsOn: [first, first]}
                  - {name: first, type: noop, dependsOn: , config: }
                  - {name: alone, type: noop}
                """);

        assertThat(shape(plan, "etl")).containsExactly("sub<first", "first", "alone", "sub:first", "sub:last<first");
        assertThat(node(plan, "sub"))
                .isEqualTo(new NodePlan(
                        "sub",
                        "flow",
                        List.of(3),
                        "all_done",
                        "etl:sub",
                        "",
                        Map.of("region", "eu", "type", "flow"),
                        "top/etl.flow",
                        6,
                        NodeRules.NONE));
        FlowPlan flow = plan.flow("etl").orElseThrow();
        assertThat(flow.parameters()).isEqualTo(Map.of("day", "monday"));
        assertThat(flow.failureAction()).isEqualTo(FailureAction.FINISH_POSSIBLE);
        assertThat(flow.failureEmails()).containsExactly("ops@example.org");
        assertThat(flow.inline()).isFalse();
        assertThat(plan.flow("etl:sub").orElseThrow().inline()).isTrue();
        assertThat(plan.flow("etl:sub").orElseThrow().config()).isEqualTo(flow.config());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            010        | 010
            1.10       | 1.10
            yes        | yes
            1:30       | 1:30
            2031-05-06 | 2031-05-06
            'null'     | null
            !!str 7    | 7
            [x]        | x
            []         | ""
            ~          | ""
            null       | ""
            ""         | ""
            """)
    void aValueKeepsItsSourceText(String written, String value) {
        ProjectPlan plan = plan("f.flow", "config:\n  key: " + written + "\n" + ONE_JOB);

        assertThat(plan.flow("f").orElseThrow().config()).isEqualTo(Map.of("key", value));
    }

    @Test
    void anchorsAndMergesWorkAnyNumberOfTimes() {
        var flow = new StringBuilder("nodes:\n- {name: a, type: noop, config: &usual {size: big, who: a}}\n");
        for (int i = 0; i < 200; i++) {
            flow.append("- {name: n%d, type: noop, config: {who: me, <<: [*usual, {size: small, more: 1}]}}\n"
                    .formatted(i));
        }

        assertThat(node(plan("f.flow", flow.toString()), "n199").properties())
                .isEqualTo(Map.of("type", "noop", "size", "big", "who", "me", "more", "1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "azkaban-flow-version: 2",
                "\uFEFFazkaban-flow-version: '2.0'\r\nother: [1]",
                "Azkaban-Flow-Version: 2.0"
            })
    void theMarkerMayBeSpeltInSeveralWays(String marker) {
        assertThat(plan("p.project", marker, "f.flow", ONE_JOB, "x.properties", "a=\\u")
                        .sharedProperties())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "azkaban-flow-version: 1.0", "azkaban-flow-version:2.0"})
    void aMarkerWithoutTheVersionIsRefused(String marker) {
        assertThat(errors("p.project", marker, "f.flow", ONE_JOB))
                .singleElement()
                .asString()
                .startsWith("p.project:1: ")
                .endsWith("Fix: write 'azkaban-flow-version: 2.0'.");
    }

    @Test
    void withFilesOfBothFormatsTheMarkerDecides() {
        String[] both = {"f.flow", ONE_JOB, "j.job", "type=noop"};
        LoadedProject unmarked = load(Zips.of(both));
        LoadedProject marked = load(Zips.of(both).file("deep/p.project", MARKER));

        assertThat(unmarked.plan().flows()).containsOnlyKeys("j");
        assertThat(messages(unmarked.warnings()))
                .singleElement()
                .asString()
                .startsWith("f.flow: warning: the .flow files are ignored");
        assertThat(marked.plan().flows()).containsOnlyKeys("f");
        assertThat(messages(marked.warnings()))
                .singleElement()
                .asString()
                .startsWith("j.job: warning: the .job files are ignored");
        assertThat(errors("p.project", MARKER, "j.job", "type=noop"))
                .singleElement()
                .asString()
                .contains("are ignored");
    }

    @Test
    void strayBytesInACommentHarmNothing() {
        String comment = "# \u00D6\u0085nodes: \u0081\0\n";
        String flow = new String(("config: {city: 北京}\n" + ONE_JOB).getBytes(UTF_8), ISO_8859_1);

        LoadedProject loaded = load(Zips.of().file("f.flow", (comment + flow).getBytes(ISO_8859_1)));

        assertThat(loaded.plan().flow("f").orElseThrow().config()).isEqualTo(Map.of("city", "北京"));
        assertThat(messages(loaded.problems()))
                .singleElement()
                .asString()
                .startsWith("f.flow:1: warning: the file is not UTF-8");
    }

    @Test
    void everyProblemIsReportedAtOnce() {
        assertThat(errors("f.flow", """
                        settings: []
                        nodes:
                          - name: extract
                            command: ls
                          - name: load
                            type: noop
                            dependOn: [extract]
                            dependsOn: extract
                          - name: sub
                            type: flow
                            nodes:
                              - {name: a, type: noop, config: {list: [1, 2], nul: "\\0"}}
                              - {name: a, type: noop, dependsOn: [extract]}
                          - {name: "sub:a", type: noop, dependsOn: [extrct]}
                          - {name: hollow, type: flow}
                          - {type: noop}
                        """))
                .extracting(error -> error.replaceAll(", or use one of.*", ""))
                .containsExactly(
                        "f.flow:1: unknown key 'settings' in a flow file. Fix: move it under config",
                        "f.flow:3: a node has no 'type'. Fix: add 'type: command'.",
                        "f.flow:4: unknown key 'command' in a node. Fix: move it under config",
                        "f.flow:7: unknown key 'dependOn' in a node. Fix: did you mean 'dependsOn'?",
                        "f.flow:8: 'dependsOn' has to be a list. Fix: write 'dependsOn: [extract]'.",
                        "f.flow:12: 'list' has a list where text is expected. Fix: put the value in quotes, or check the indentation.",
                        "f.flow:12: this holds a NUL character or half of a surrogate pair. Fix: remove it, and save the file as UTF-8.",
                        "f.flow:13: there is already a job named 'a', at f.flow:12. Fix: rename one of them.",
                        "f.flow:13: there is no job named 'extract' in this flow. Fix: add that job, or take its name out.",
                        "f.flow:14: 'sub:a' reads as the path of a job inside the embedded flow 'sub'. Fix: rename it without the colon.",
                        "f.flow:14: there is no job named 'extrct' in this flow. Fix: did you mean 'extract'?",
                        "f.flow:15: a node has no 'nodes'. Fix: add 'nodes: [...]'.",
                        "f.flow:16: a node has no 'name'. Fix: add 'name: load'.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            nodes:~  - name: a~   type: noop                 | f.flow:3: this is not valid YAML
            nodes:~\t- name: a                               | f.flow:2: this is not valid YAML
            just some words                                  | f.flow:1: a flow file has to be a map
            ""                                               | f.flow:1: a flow file has to be a map
            nodes: []~---~nodes: []                          | f.flow:2: a second YAML document starts here
            nodes: &all [*all]                               | f.flow:1: no anchor '&all' ends before this alias
            nodes:~- condition: ! (${a:x} == 1)              | f.flow:2: YAML reads '!' as a tag
            nodes: !!java.lang.Object []                     | f.flow:1: YAML reads 'tag:yaml.org,2002:java.lang.Object'
            nodes: []~config: {day: {{ ds }} }               | f.flow:2: a list or a map is used as a key
            nodes: []~config: {<<: text}                     | f.flow:2: '<<' is given something other than a map
            nodes: []~config: {separator: a\1b}              | f.flow:2: this holds a control character
            nodes: [{name: ROOT, type: noop}]                | f.flow:1: the name ROOT is reserved
            nodes: [{name: a, type: noop, poll: dwh}]        | f.flow:1: unknown key 'poll' in a node
            """)
    void aBrokenFileIsRefusedWithItsLine(String lines, String error) {
        assertThat(errors("f.flow", lines.replace('~', '\n')))
                .singleElement()
                .asString()
                .startsWith(error);
    }

    @Test
    void anEscapeThatNamesNoCharacterIsRefused() {
        assertThat(errors("f.flow", ONE_JOB + "name: \"\\UFFFFFFFF\""))
                .containsExactly("f.flow:2: an escape names no character. Fix: write each backslash twice.");
    }

    @Test
    void anEmptyDocumentAfterTheFlowIsHarmless() {
        assertThat(plan("f.flow", "---\n" + ONE_JOB + "---\n").flows()).containsOnlyKeys("f");
    }

    @Test
    void filesThatClashAreRefused() {
        String embedding = "nodes:\n- name: sub\n  type: flow\n  " + ONE_JOB;

        assertThat(errors(
                        "a.project",
                        MARKER,
                        "b.project",
                        MARKER,
                        "f.flow",
                        embedding,
                        "f:sub.flow",
                        ONE_JOB,
                        "x/f.flow",
                        ONE_JOB))
                .containsExactly(
                        "b.project:1: this folder already has a.project. Fix: remove one of them.",
                        "f.flow:2: this embedded flow has the same id as f:sub.flow. Fix: rename one of them.",
                        "x/f.flow:1: a flow of this name is already defined by f.flow. Fix: rename one of them.");
    }

    @Test
    void whatHasNoEffectGetsAWarning() {
        assertThat(warnings("empty.flow", "nodes: []", "f.flow", """
                        config: {failure.action: cancel_al}
                        nodes:
                          - name: a
                            name: b
                            type: noop
                            config: {dependencies: c}
                            nodes: []
                        """))
                .satisfiesExactly(
                        warning -> assertThat(warning).startsWith("empty.flow:1: warning: this flow has no nodes"),
                        warning -> assertThat(warning).startsWith("f.flow:1:").endsWith("did you mean 'cancel_all'?"),
                        warning -> assertThat(warning).startsWith("f.flow:4: warning: the key 'name' is repeated"),
                        warning -> assertThat(warning).startsWith("f.flow:6: warning: 'dependencies' has no effect"),
                        warning -> assertThat(warning).startsWith("f.flow:7: warning: 'nodes' has no effect"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            maxWaitMins: 5                                            | a trigger has no 'schedule'
            schedule: {type: rate, value: '0 0 1 ? * *'}              | there is no schedule type 'rate'
            schedule: {type: cron, value: '1 0 1 ? * *'}              | whose seconds are 0
            schedule: {type: cron, value: '0 0 1 ? * * * *'}          | whose seconds are 0
            CRON, maxWaitMins: 0                                      | not a whole number above 0
            CRON, triggerDependencies: [{name: a, type: k}]           | a trigger has no 'maxWaitMins'
            WAIT: [{name: a}]                                         | a trigger dependency has no 'type'
            WAIT: [{name: a, type: k}, {name: a, type: l}]            | two trigger dependencies are named 'a'
            WAIT: [{name: a, type: k}, {name: b, type: k}]            | the same type and params
            """)
    void aMalformedTriggerIsRefused(String keys, String error) {
        String trigger = keys.replace("WAIT", "CRON, maxWaitMins: 5, triggerDependencies")
                .replace("CRON", "schedule: {type: cron, value: '0 0 1 ? * *'}");

        assertThat(errors("f.flow", ONE_JOB + "trigger: {" + trigger + "}"))
                .singleElement()
                .asString()
                .startsWith("f.flow:2: ")
                .contains(error);
    }
}
