package dev.sluice.flow.engine;

import dev.sluice.flow.engine.Tally.Outcome;
import dev.sluice.flow.plan.Node;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of every node of a run, with running tallies so that no decision has to look at more than one node. A node
 * whose tally may decide something is put up for review.
 */
final class Progress {
    private static final class Entry {
        final Tally parents;
        NodeState state;
        int finalMembers;
        int reachedMembers;

        /** What the tallies of its children hold for it. */
        @Nullable
        Outcome counted;

        Entry(Node node, NodeState state) {
            this.parents = new Tally(node.parents().size());
            this.state = state;
        }
    }

    private final RunSettings settings;
    private final Map<String, NodeState> stored;
    private final List<Entry> entries = new ArrayList<>();
    private final Deque<Node> toReview = new ArrayDeque<>();
    private List<Change> changes = new ArrayList<>();

    Progress(RunSettings settings, Map<String, NodeState> stored) {
        this.settings = settings;
        this.stored = stored;
    }

    /** Takes in the graph's next nodes, as they were stored. */
    void add(List<Node> nodes) {
        for (Node node : nodes) {
            entries.add(
                    new Entry(node, stored.getOrDefault(node.path(), NodeState.untouched(settings.disables(node)))));
        }
        nodes.forEach(node -> tally(node, +1));
    }

    NodeState of(Node node) {
        return entry(node).state;
    }

    Status status(Node node) {
        return of(node).status();
    }

    /** Whether it is a queued job that has no executor yet. */
    boolean isUnplaced(Node node) {
        return !node.isFlow() && status(node) == Status.QUEUED && of(node).placement() == null;
    }

    void set(Node node, NodeState state, Instant now) {
        changes.add(new Change(node, of(node), state, now));
        tally(node, -1);
        entry(node).state = state;
        tally(node, +1);
    }

    private void tally(Node node, int step) {
        Entry entry = entry(node);
        Status status = entry.state.status();
        Node container = node.container();
        if (container == null || status.isUnreached()) {
            return;
        }
        Entry around = entry(container);
        around.reachedMembers += step;
        if (!status.isFinal()) {
            return;
        }
        Outcome outcome = step > 0 ? outcomeOf(node) : entry.counted;
        entry.counted = step > 0 ? outcome : null;
        for (Node child : node.isItem() ? container.children() : node.children()) {
            Tally tally = entry(child).parents;
            tally.addFinished(node.isItem() ? 0 : step);
            if (outcome != null) {
                tally.add(outcome, step);
            }
            if (tally.isComplete() || child.triggerRule() != null) {
                review(child);
            }
        }
        around.finalMembers += step;
        if (membersAreFinal(container) || node.isItem()) {
            review(container);
        }
    }

    /** Null if others count in its place: the items of a {@code forEach}, or those that are still in the list. */
    private @Nullable Outcome outcomeOf(Node node) {
        NodeState state = of(node);
        if ((node.isForEach() && !state.listed().isEmpty()) || (node.isItem() && itemOf(node) == null)) {
            return null;
        }
        return switch (state.status()) {
            case FAILED, KILLED -> Outcome.FAILED;
            case CANCELLED -> Outcome.CANCELLED;
            case SKIPPED -> Gate.wasLeftOut(node, state, settings) ? Outcome.SUCCEEDED : Outcome.SKIPPED;
            default -> Outcome.SUCCEEDED;
        };
    }

    /** Null if the list has since become too short to hold it. */
    @Nullable
    String itemOf(Node item) {
        List<String> list = of(item.enclosing()).listed();
        return item.item() < list.size() ? list.get(item.item()) : null;
    }

    @Nullable
    Outcome countedAs(Node node) {
        return entry(node).counted;
    }

    Tally parentsOf(Node node) {
        return entry(node).parents;
    }

    boolean membersAreFinal(Node flow) {
        return entry(flow).finalMembers == flow.members().size();
    }

    int membersUnderWay(Node flow) {
        return entry(flow).reachedMembers - entry(flow).finalMembers;
    }

    /** Reviewing a node that has nothing to do is harmless. */
    void review(Node node) {
        toReview.add(node);
    }

    @Nullable
    Node nextToReview() {
        return toReview.poll();
    }

    List<Change> takeChanges() {
        List<Change> taken = changes;
        changes = new ArrayList<>();
        return taken;
    }

    private Entry entry(Node node) {
        return entries.get(node.index());
    }
}
