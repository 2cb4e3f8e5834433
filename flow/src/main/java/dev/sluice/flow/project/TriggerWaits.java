package dev.sluice.flow.project;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.wait.WaitException;
import dev.sluice.flow.wait.WaitKeys;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Turns the dependencies of Azkaban's trigger into waits, on which the first nodes of its flow depend. */
final class TriggerWaits {
    private static final String KAFKA = "kafka";

    private TriggerWaits() {}

    /**
     * @param nodes those directly in the flow
     * @return false, with a warning, if one cannot be waited for
     */
    static boolean add(
            TriggerReader.Trigger trigger,
            List<NodeDraft> nodes,
            Scope scope,
            ProjectDraft project,
            Problems problems) {
        List<TriggerReader.Dependency> dependencies = trigger.dependencies();
        if (dependencies.stream()
                        .filter(dependency -> !isUsable(dependency, problems))
                        .count()
                > 0) {
            return false;
        }
        List<NodeDraft> first =
                nodes.stream().filter(node -> node.parents.isEmpty()).toList();
        var names = new TreeSet<String>();
        nodes.forEach(node -> names.add(node.name.value()));
        for (TriggerReader.Dependency dependency : dependencies) {
            Text name = dependency
                    .name()
                    .with(freeName("trigger-" + dependency.name().value(), names));
            NodeDraft wait = project.addNode(name, name.with(Node.WAIT), "", scope.with(keysOf(dependency)));
            wait.rules = NodeRules.ofTriggerWait(trigger.longestWait());
            wait.hasChildren = true;
            first.forEach(node -> node.parents.add(wait));
        }
        return true;
    }

    /** Azkaban looks at a dependency only when its trigger fires, so a bad one is no cause to refuse the project. */
    private static boolean isUsable(TriggerReader.Dependency dependency, Problems problems) {
        String type = dependency.type().value();
        String outcome = ", so this trigger never starts the flow";
        if (WaitKeys.BUILT_IN.contains(WaitKeys.kindOf(Set.of(), type))) {
            problems.warn(
                    dependency.type(),
                    "'%s' is a plug-in of Azkaban's, whose params are not known here".formatted(type) + outcome,
                    "remove it, and begin the flow with a node of type wait");
            return false;
        }
        try {
            WaitCheck.read(Scope.EMPTY.with(keysOf(dependency)));
            return true;
        } catch (WaitException e) {
            problems.warn(dependency.name(), e.what() + outcome, e.fix());
            return false;
        }
    }

    private static NavigableMap<String, Text> keysOf(TriggerReader.Dependency dependency) {
        Text at = dependency.type();
        var keys = new TreeMap<>(dependency.params());
        boolean kafka = at.value().equalsIgnoreCase(KAFKA);
        if (kafka) {
            keys.keySet().retainAll(Set.of("topic", "match"));
            keys.put("since", at.with("${run.due}"));
        }
        keys.put("type", at.with(Node.WAIT));
        keys.put(WaitKeys.KIND, kafka ? at.with("topic") : at);
        keys.put(WaitKeys.TRIGGER, dependency.name());
        return keys;
    }

    private static String freeName(String wanted, Set<String> taken) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + "-" + number;
        }
        return name;
    }
}
