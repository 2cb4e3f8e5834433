package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Winds a run back to where it went wrong.
 *
 * <p>It walks up from each flow's ends and from its failures, and stops at whatever has succeeded or is still at work.
 * So a failure that a fallback has made good, or a branch that was not taken before a join that has run, stays as it is.
 */
final class Reopening {
    private final Graph graph;
    private final Progress progress;
    private final RunSettings settings;

    /** Nodes that make the run fail or are unfinished, and the flows around them or around one that was cut off. */
    private final BitSet troubled = new BitSet();

    private final BitSet wound = new BitSet();

    Reopening(Graph graph, Progress progress, RunSettings settings) {
        this.graph = graph;
        this.progress = progress;
        this.settings = settings;
    }

    void apply(Instant now) {
        findTrouble();
        // Every flow comes before its members, so one that is wound back is then looked into.
        for (Node flow : graph.nodes()) {
            if (flow.isFlow() && !progress.status(flow).isFinal()) {
                windBackMembersOf(flow, now);
            }
        }
    }

    private void findTrouble() {
        List<Node> nodes = graph.nodes();
        for (int i = nodes.size() - 1; i > 0; i--) {
            Node node = nodes.get(i);
            Node container = node.container();
            if (Gate.failsTheRun(node, progress) || !progress.status(node).isFinal()) {
                troubled.set(i);
            }
            if (container != null && (troubled.get(i) || (Gate.wasCutOff(node, progress) && !neverRan(container)))) {
                troubled.set(container.index());
            }
        }
    }

    private void windBackMembersOf(Node flow, Instant now) {
        var found = new ArrayDeque<Node>();
        for (Node member : flow.members()) {
            boolean isEnd = member.children().isEmpty();
            if ((troubled.get(member.index()) && !isAtWork(member))
                    || (isEnd && isUndone(member))
                    || Gate.wasCutOff(member, progress)) {
                wound.set(member.index());
                found.add(member);
            }
        }
        spread(found, Node::parents, this::isUndone);
        flow.members().stream().filter(member -> wound.get(member.index())).forEach(found::add);
        spread(found, Node::children, this::neverRan);

        for (Node member : flow.members()) {
            if (wound.get(member.index()) && progress.status(member).isFinal()) {
                progress.set(member, progress.of(member).rewound(member, settings.disables(member)), now);
            }
        }
    }

    private void spread(Deque<Node> from, Function<Node, List<Node>> neighbours, Predicate<Node> passes) {
        while (!from.isEmpty()) {
            for (Node next : neighbours.apply(from.poll())) {
                if (!wound.get(next.index()) && passes.test(next)) {
                    wound.set(next.index());
                    from.add(next);
                }
            }
        }
    }

    private boolean isUndone(Node node) {
        return neverRan(node) || progress.status(node).isBad();
    }

    private boolean isAtWork(Node node) {
        return !neverRan(node) && !progress.status(node).isFinal();
    }

    private boolean neverRan(Node node) {
        return progress.of(node).neverRan();
    }
}
