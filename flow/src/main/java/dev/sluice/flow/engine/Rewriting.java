package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Carries out an {@link Intervention}. An attempt that has run keeps its state; what follows is a new one. */
final class Rewriting {
    private final Progress progress;
    private final RunSettings settings;
    private final String why;
    private final Instant now;

    Rewriting(Progress progress, RunSettings settings, String why, Instant now) {
        this.progress = progress;
        this.settings = settings;
        this.why = why;
        this.now = now;
    }

    void apply(Intervention what) {
        Set<Node> cleared = new HashSet<>(what.cleared());
        for (Node node : what.cleared()) {
            NodeState state = progress.of(node);
            if (state.livePlacement() != null) {
                progress.set(node, state.turned(Status.KILLING, why).clearedFrom(state.attempt() + 1), now);
            } else {
                NodeState next = rewound(node);
                // The list is worked out again only if no item keeps what it made of the old one.
                boolean whole = node.isForEach()
                        && node.members().stream()
                                .allMatch(item -> cleared.contains(item)
                                        || progress.status(item).isUnreached());
                progress.set(node, (whole ? next.listing(null) : next).clearedFrom(next.attempt()), now);
            }
        }
        for (Node node : what.marked()) {
            NodeState state = progress.of(node);
            NodeState next = state.status().isFinal() ? state.rewound(node, false) : state;
            progress.set(node, next.ended(what.outcome(), now, why, Map.of()), now);
        }
        Set<Node> marked = new HashSet<>(what.marked());
        for (List<Node> nodes : List.of(what.cleared(), what.marked())) {
            nodes.stream().filter(node -> !marked.contains(node.enclosing())).forEach(this::openFlowsAround);
        }
    }

    private void openFlowsAround(Node node) {
        for (Node flow = node.enclosing();
                !flow.isRoot() && progress.status(flow).isFinal();
                flow = flow.enclosing()) {
            progress.set(flow, rewound(flow).clearedFrom(0), now);
        }
    }

    private NodeState rewound(Node node) {
        if (progress.of(node).isHeldFor(Hold.Kind.WAIT)) {
            progress.set(node, progress.of(node).ended(Status.KILLED, now, why, Map.of()), now);
        }
        return progress.of(node).rewound(node, settings.disables(node));
    }
}
