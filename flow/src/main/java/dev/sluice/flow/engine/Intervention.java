package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Node;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a person does to chosen nodes of a run: clears some, so that they run again, and marks others as ended without
 * running them. It is worked out first, so that it can be shown, and then given to {@link Run#intervene}.
 *
 * @param outcome what the marked nodes become
 */
public record Intervention(List<Node> cleared, List<Node> marked, Status outcome) {
    /** @param chosen as {@link Selection} gives them */
    public static Intervention clearing(Run run, List<Node> chosen) {
        List<Node> cleared = those(
                chosen,
                node -> !run.state(node).status().isUnreached()
                        || !run.state(node).listed().isEmpty());
        return new Intervention(completed(run, cleared, List.of()), List.of(), Status.READY);
    }

    /** A success also gives what had ended badly below it another chance. */
    public static Intervention marking(Run run, List<Node> chosen, Status outcome) {
        List<Node> marked = those(chosen, node -> run.state(node).status() != outcome);
        if (!outcome.isGood()) {
            return new Intervention(List.of(), marked, outcome);
        }
        Set<Node> own = new HashSet<>(chosen);
        List<Node> below = those(
                below(run, chosen),
                node -> !own.contains(node) && run.state(node).status().isBad());
        return new Intervention(completed(run, below, marked), marked, outcome);
    }

    /** Adds what else has to be decided again for the run to go on as it would have. */
    private static List<Node> completed(Run run, List<Node> chosen, List<Node> marked) {
        List<Node> all = run.graph().nodes();
        Set<Node> cleared = new HashSet<>(chosen);
        Set<Node> mended = new HashSet<>(chosen);
        mended.addAll(marked);
        List<Node> failures = those(all, run::isFailedBy);
        if (!failures.isEmpty() && mended.containsAll(failures)) {
            cleared.addAll(bystanders(run, mended));
        }
        // A disabled node counts as a success, so if it stayed skipped, its children would not wait for its parents.
        Set<Node> above = new HashSet<>(Selection.of(all, cleared, true, false));
        cleared.addAll(those(
                below(run, cleared),
                node -> above.contains(node)
                        && !mended.contains(node)
                        && run.settings().disables(node)
                        && run.state(node).status() == Status.SKIPPED));
        return those(all, cleared::contains);
    }

    /** What the failures kept from running though it does not depend on them. */
    private static List<Node> bystanders(Run run, Set<Node> mended) {
        Set<Node> dependent = new HashSet<>(below(run, mended));
        List<Node> cutOff = those(
                run.graph().nodes(),
                node -> !node.isRoot()
                        && run.wasCutOff(node)
                        && !run.state(node.enclosing()).neverRan());
        return those(
                below(run, cutOff),
                node -> !dependent.contains(node)
                        && run.state(node).status().isFinal()
                        && run.state(node).neverRan());
    }

    private static List<Node> below(Run run, Collection<Node> nodes) {
        return Selection.of(run.graph().nodes(), nodes, false, true);
    }

    private static List<Node> those(List<Node> nodes, Predicate<Node> wanted) {
        return nodes.stream().filter(wanted).toList();
    }

    public boolean isEmpty() {
        return cleared.isEmpty() && marked.isEmpty();
    }

    /**
     * A job at work that has to end first. One that is cleared is killed and started again, but not if the flow around
     * it is cleared too, since that would have to wait for it.
     */
    public Optional<Node> obstacle(Run run) {
        Set<Node> all = new HashSet<>(cleared);
        return Stream.concat(marked.stream(), cleared.stream().filter(node -> all.contains(node.enclosing())))
                .filter(node -> run.state(node).livePlacement() != null)
                .findFirst();
    }
}
