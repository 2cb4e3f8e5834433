package dev.sluice.flow.project;

import dev.sluice.flow.plan.TriggerRule;
import dev.sluice.flow.properties.Lists;
import dev.sluice.flow.properties.PropertyException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the rules of nodes against each other, and against the graph. */
final class RuleChecks {
    private final Problems problems;

    /** For each node that is often skipped, the node at which its branch begins. */
    private final Map<NodeDraft, NodeDraft> branches = new HashMap<>();

    RuleChecks(Problems problems) {
        this.problems = problems;
    }

    /** @param order every node, as {@link Ordering} gives them */
    void check(List<NodeDraft> order) {
        findRepeated(order);
        for (NodeDraft node : order) {
            if (node.condition != null && node.rules.triggerRule() != null) {
                problems.error(
                        node.condition,
                        "a node cannot have both a condition and a triggerRule",
                        "keep the triggerRule, and write a comparison as onlyIf");
            }
            // An item is known only by its place in a list, which says nothing about another day's.
            if (node.isRepeated && node.rules.dependsOnPast()) {
                problems.error(
                        node.name,
                        "'%s' is repeated by a forEach, so it cannot have dependsOnPast".formatted(node.name.value()),
                        "put dependsOnPast on a job before the forEach");
            }
            checkJoin(node);
            if (node.forEach != null) {
                checkList(node.forEach);
            }
        }
    }

    private void checkJoin(NodeDraft node) {
        TriggerRule rule = node.rules.triggerRule();
        List<NodeDraft> onBranches =
                node.parents.stream().filter(branches::containsKey).toList();
        boolean takesSkips = rule == null && node.condition == null;
        if (takesSkips && !onBranches.isEmpty()) {
            NodeDraft branch = branches.getOrDefault(onBranches.get(0), node);
            if (node.parents.stream().anyMatch(parent -> branches.get(parent) != branch)) {
                problems.warn(
                        node.name,
                        "'%s' is skipped whenever the onlyIf of '%s' is false, though it has other parents"
                                .formatted(node.name.value(), branch.name.value()),
                        "add 'triggerRule: none_failed' to run it anyway, or 'triggerRule: all_success' if that is meant");
            }
            branches.put(node, branch);
        }
        if (node.onlyIf != null) {
            branches.put(node, node);
        }
    }

    private void checkList(Text list) {
        if (!list.value().contains("$")) {
            try {
                Lists.parse(list.value());
            } catch (PropertyException e) {
                problems.error(list, "forEach: " + e.what(), e.fix());
            }
        }
    }

    private static void findRepeated(List<NodeDraft> nodes) {
        var inside = new ArrayDeque<NodeDraft>();
        for (NodeDraft node : nodes) {
            if (node.forEach != null && node.embedded != null) {
                inside.addAll(node.embedded.ends);
            }
        }
        while (!inside.isEmpty()) {
            NodeDraft node = inside.poll();
            if (!node.isRepeated) {
                node.isRepeated = true;
                inside.addAll(node.parents);
                inside.addAll(node.embedded == null ? List.of() : node.embedded.ends);
            }
        }
        nodes.forEach(node -> node.isRepeated |= node.forEach != null);
    }
}
