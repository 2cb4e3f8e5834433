package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
        return new Intervention(
                chosen.stream()
                        .filter(node -> !run.state(node).status().isUnreached()
                                || !run.state(node).listed().isEmpty())
                        .toList(),
                List.of(),
                Status.READY);
    }

    /** A success also gives what had ended badly below it another chance. */
    public static Intervention marking(Run run, List<Node> chosen, Status outcome) {
        List<Node> marked = chosen.stream()
                .filter(node -> run.state(node).status() != outcome)
                .toList();
        Set<Node> own = new HashSet<>(chosen);
        List<Node> below = outcome.isGood() ? Selection.of(run.graph().nodes(), chosen, false, true) : List.of();
        return new Intervention(
                below.stream()
                        .filter(node ->
                                !own.contains(node) && run.state(node).status().isBad())
                        .toList(),
                marked,
                outcome);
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
