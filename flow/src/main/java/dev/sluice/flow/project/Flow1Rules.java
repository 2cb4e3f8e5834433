package dev.sluice.flow.project;

import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.NodeRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where {@code .job} and {@code .properties} files keep their rules: under {@code sluice.}. The job that names a flow
 * speaks for both, so there {@code timeout} is the job's and {@code deadline} the flow's, and the other two are spelled
 * {@code flow.timeout} and {@code job.deadline}.
 */
final class Flow1Rules {
    static final String PREFIX = "sluice.";

    private static final String FLOW_TIMEOUT = "flow.timeout";
    private static final String JOB_DEADLINE = "job.deadline";
    private static final List<String> OF_FLOWS = prefixed(List.of(
            RulesReader.FLOW_ONLY,
            List.of(FLOW_TIMEOUT),
            RulesReader.ALERTS.stream().map(kind -> "alerts." + kind).toList()));
    private static final List<String> OF_JOBS =
            prefixed(List.of(NodeRulesReader.OF_JOBS, List.of("timeout", JOB_DEADLINE)));
    private static final List<String> OF_EITHER = prefixed(List.of(NodeRulesReader.OF_ANY_NODE, List.of("deadline")));

    static final List<String> KEYS =
            Stream.of(OF_FLOWS, OF_JOBS, OF_EITHER).flatMap(List::stream).toList();

    private Flow1Rules() {}

    static FlowRules ofFlow(Scope scope, Problems problems) {
        var keys = new Values(key -> scope.find(PREFIX + (key.equals("timeout") ? FLOW_TIMEOUT : key)), problems);
        return RulesReader.ofFlow(
                keys,
                List.of(),
                List.of(),
                StartAfterReader.read(keys, problems),
                kind -> keys.find("alerts." + kind).stream().toList(),
                problems);
    }

    static NodeRules ofNode(NodeDraft node, boolean namesAFlow, Problems problems) {
        Scope scope = node.scope;
        if (scope.startingWith(PREFIX).isEmpty()) {
            return NodeRules.NONE;
        }
        Optional<Text> ownDeadline =
                Optional.ofNullable(scope.own().get(PREFIX + "deadline")).filter(it -> !namesAFlow);
        if (!namesAFlow) {
            for (String key : OF_FLOWS) {
                warnIfOwn(
                        scope,
                        key,
                        "in a job that others depend on",
                        "move it to the job that names the flow",
                        problems);
            }
        }
        var keys = new Values(
                key -> key.equals("deadline")
                        ? ownDeadline.or(() -> scope.find(PREFIX + JOB_DEADLINE))
                        : scope.find(PREFIX + key),
                problems);
        if (node.isFlow()) {
            for (String key : OF_JOBS) {
                warnIfOwn(scope, key, "on an embedded flow", "move it to that flow's jobs", problems);
            }
            if (!namesAFlow) {
                warnIfOwn(scope, PREFIX + "deadline", "on an embedded flow", "move it to that flow's jobs", problems);
            }
        }
        return new NodeRulesReader(keys, problems).read(node);
    }

    /** Any other key under the prefix may be the project's own, so it is only warned about if it seems a slip. */
    static void checkSpelling(Map<String, Text> keys, Problems problems) {
        keys.forEach((key, text) -> {
            if (key.startsWith(PREFIX) && !KEYS.contains(key)) {
                String fix = key.matches("sluice\\.(schedules?|cron|every)\\b.*")
                        ? "schedule a Flow 1.0 flow through the API"
                        : problems.suggest(key, KEYS, "");
                if (!fix.isEmpty()) {
                    problems.warn(text, "the key '%s' has no effect".formatted(key), fix);
                }
            }
        });
    }

    private static void warnIfOwn(Scope scope, String key, String where, String fix, Problems problems) {
        Text text = scope.own().get(key);
        if (text != null) {
            problems.warn(text, "'%s' has no effect %s".formatted(key, where), fix);
        }
    }

    private static List<String> prefixed(List<List<String>> groups) {
        return groups.stream().flatMap(List::stream).map(PREFIX::concat).toList();
    }
}
