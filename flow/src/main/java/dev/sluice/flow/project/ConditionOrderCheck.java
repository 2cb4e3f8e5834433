package dev.sluice.flow.project;

import dev.sluice.flow.project.Ancestry.Pair;
import dev.sluice.flow.project.Problem.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks that the jobs whose outputs a condition reads have ended by the time that it is evaluated. */
final class ConditionOrderCheck {

    private ConditionOrderCheck() {}

    /** @param order every node, as {@link Ordering} gives them */
    static void check(ProjectDraft project, List<NodeDraft> order, Problems problems) {
        var doubtful = new ArrayList<Pair>();
        for (NodeDraft node : project.nodes) {
            Set<NodeDraft> parents = node.consulted.isEmpty() ? Set.of() : Set.copyOf(node.parents);
            node.consulted.stream()
                    .filter(named -> !parents.contains(named))
                    .forEach(named -> doubtful.add(new Pair(named, node)));
        }
        Set<Pair> sound = Ancestry.inOrder(doubtful, order);
        doubtful.removeIf(sound::contains);
        Set<Pair> backwards =
                Ancestry.inOrder(doubtful.stream().map(Pair::reversed).toList(), order);
        for (Pair pair : doubtful) {
            Text at = pair.later().condition == null ? pair.later().name : pair.later().condition;
            String named = pair.earlier().name.value();
            if (backwards.contains(pair.reversed())) {
                problems.add(
                        project.flow2 ? Severity.ERROR : Severity.WARNING,
                        at,
                        "the condition reads an output of '%s', which runs after this job".formatted(named),
                        "name a job that runs before it");
            } else {
                problems.warn(
                        at,
                        "the condition reads an output of '%s', which this job does not wait for".formatted(named),
                        "make it depend on '%s'".formatted(named));
            }
        }
    }
}
