package dev.sluice.flow.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.condition.Condition;
import dev.sluice.flow.condition.ConditionException;
import dev.sluice.flow.condition.OnlyIf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Nodes that can name each other: all jobs of a Flow 1.0 project, or one {@code nodes} list. */
final class Siblings {
    private static final int LONGEST_NAME = 255;
    private static final Pattern ITEM = Pattern.compile("(.{1,255}?)\\[\\d++](?::|$)");

    private final Map<String, NodeDraft> byName = new LinkedHashMap<>();
    private final Map<String, List<NodeDraft>> byLowerCaseName = new HashMap<>();
    private final String where;
    private final Problems problems;

    private Siblings(String where, Problems problems) {
        this.where = where;
        this.problems = problems;
    }

    /**
     * Checks the names, and turns those in dependencies and conditions into links.
     *
     * @param where what the nodes are in, for messages
     */
    static Siblings link(List<NodeDraft> nodes, String where, Problems problems) {
        var siblings = new Siblings(where, problems);
        nodes.forEach(siblings::add);
        for (NodeDraft node : nodes) {
            siblings.checkPath(node.name);
            siblings.linkParents(node);
            if (node.condition != null) {
                siblings.linkCondition(node, node.condition);
            }
            if (node.onlyIf != null) {
                siblings.checkOnlyIf(node.onlyIf);
            }
        }
        return siblings;
    }

    /** The node with this name, or else the only one that has it in another case. */
    Optional<NodeDraft> find(String name) {
        List<NodeDraft> similar = byLowerCaseName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
        return similar.size() == 1 ? Optional.of(similar.get(0)) : Optional.ofNullable(byName.get(name));
    }

    private void add(NodeDraft node) {
        String name = node.name.value();
        if (name.equals("ROOT") && node.container == null) {
            problems.error(node.name, "the name ROOT is reserved for the flow itself", "pick another name");
        } else if (name.chars().anyMatch(Character::isISOControl)) {
            problems.error(node.name, "the name '%s' holds a control character".formatted(name), "remove it");
        } else if (name.getBytes(UTF_8).length > LONGEST_NAME) {
            problems.error(node.name, "the name is longer than " + LONGEST_NAME + " bytes", "shorten it");
        }
        NodeDraft first = byName.putIfAbsent(name, node);
        if (first == null) {
            byLowerCaseName
                    .computeIfAbsent(name.toLowerCase(Locale.ROOT), unused -> new ArrayList<>())
                    .add(node);
        } else {
            problems.error(
                    node.name,
                    "there is already a job named '%s', at %s".formatted(name, first.name.place()),
                    "rename one of them");
        }
    }

    /** A path is names joined by colons, so a job {@code a:b} could not be told from {@code b} in the flow {@code a}. */
    private void checkPath(Text name) {
        String text = name.value();
        Matcher item = ITEM.matcher(text);
        NodeDraft repeated = item.lookingAt() ? byName.get(item.group(1)) : null;
        if (repeated != null && repeated.forEach != null) {
            problems.error(
                    name,
                    "'%s' reads as an item of '%s'".formatted(text, repeated.name.value()),
                    "rename it without the brackets");
        }
        for (int colon = text.indexOf(':'); colon >= 0 && colon < LONGEST_NAME; colon = text.indexOf(':', colon + 1)) {
            NodeDraft flow = byName.get(text.substring(0, colon));
            if (flow != null && flow.isFlow()) {
                problems.error(
                        name,
                        "'%s' reads as the path of a job inside the embedded flow '%s'"
                                .formatted(text, flow.name.value()),
                        "rename it without the colon");
            }
        }
    }

    private void linkParents(NodeDraft node) {
        var parents = new LinkedHashSet<NodeDraft>();
        for (Text dependency : node.dependencies) {
            NodeDraft parent = find(dependency.value()).orElse(null);
            if (parent == null) {
                reportUnknown(dependency, "there is no job named '%s' in %s");
            } else if (parent == node) {
                problems.error(
                        dependency, "'%s' depends on itself".formatted(node.name.value()), "remove that dependency");
            } else {
                parents.add(parent);
                parent.hasChildren = true;
            }
        }
        node.parents.addAll(parents);
    }

    private void linkCondition(NodeDraft node, Text condition) {
        try {
            for (String job : Condition.parse(condition.value()).jobs()) {
                NodeDraft named = byName.get(job);
                if (named == null) {
                    reportUnknown(condition.with(job), "the condition names '%s', but there is no such job in %s");
                } else {
                    node.consulted.add(named);
                }
            }
        } catch (ConditionException e) {
            problems.error(condition, e.what(), e.fix());
        }
    }

    private void checkOnlyIf(Text onlyIf) {
        try {
            OnlyIf.parse(onlyIf.value());
        } catch (ConditionException e) {
            problems.error(onlyIf, "onlyIf: " + e.what(), e.fix());
        }
    }

    private void reportUnknown(Text name, String template) {
        String job = name.value();
        String withoutSuffix = job.replaceFirst("\\.job$", "");
        String fix;
        if (byName.containsKey(withoutSuffix)) {
            fix = "did you mean '" + withoutSuffix + "'?";
        } else if (job.contains(" ") || job.contains(";")) {
            fix = problems.suggest(job, byName.keySet(), "put commas between names, and comments on their own line");
        } else {
            fix = problems.suggest(job, byName.keySet(), "add that job, or take its name out");
        }
        problems.error(name, template.formatted(job, where), fix);
    }
}
