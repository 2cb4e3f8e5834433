package dev.sluice.flow.project;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodeRules;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Warns about rules that are accepted where they are written, but do nothing there. */
final class IdleRules {
    /** Words such as {@code queue} and {@code start} are left out, since projects have variables of those names. */
    private static final List<String> UNMISTAKABLE =
            List.of("triggerRule", "onlyIf", "forEach", "latestOnly", "dependsOnPast", "onTimeout");

    /** Sluice's own types read no such property, while Azkaban's hand every property to a program. */
    private static final List<String> PLAIN_WORDS = List.of("timeout", "pool", "queue", "priority", "concurrency");

    private static final Set<String> OWN_TYPES = Set.of("shell", "ssh", "sql", "http", "email", "container", Node.WAIT);

    private IdleRules() {}

    static void check(NodeDraft node, boolean flow2, Problems problems) {
        UNMISTAKABLE.forEach(key -> checkMisplaced(node, key, flow2, problems));
        String type = node.type.value();
        if (OWN_TYPES.contains(type)) {
            PLAIN_WORDS.forEach(key -> checkMisplaced(node, key, flow2, problems));
        }
        if (type.equals(Node.WAIT)) {
            checkWait(node, flow2, problems);
        }
    }

    private static void checkMisplaced(NodeDraft node, String key, boolean flow2, Problems problems) {
        Map<String, Text> own = node.scope.own();
        Text misplaced = own.get(key);
        if (misplaced != null && own.values().stream().noneMatch(text -> usesAsVariable(text, key))) {
            problems.warn(
                    misplaced,
                    "'%s' has no effect among a node's properties".formatted(key),
                    flow2 ? "write it beside the node's name" : "write it as " + Flow1Rules.PREFIX + key);
        }
    }

    private static boolean usesAsVariable(Text text, String key) {
        return text.value().contains("${" + key) || text.value().contains(":" + key);
    }

    private static void checkWait(NodeDraft wait, boolean flow2, Problems problems) {
        NodeRules rules = wait.rules;
        Map<String, Text> own = wait.scope.own();
        Map.of(
                        "dependsOnPast",
                        rules.dependsOnPast(),
                        "pool",
                        !rules.pools().isEmpty(),
                        "priority",
                        rules.priority() != 0)
                .forEach((key, given) -> {
                    // What a whole folder inherits is meant for its jobs.
                    if (given && (flow2 || own.containsKey(Flow1Rules.PREFIX + key))) {
                        problems.warn(
                                wait.name,
                                key + " has no effect on a wait",
                                "move it to the job that follows the wait");
                    }
                });
        Text retries = own.get("retries");
        if (retries != null && !retries.value().strip().equals("0")) {
            problems.warn(retries, "retries has no effect on a wait", "give it a longer timeout instead");
        }
    }
}
