package dev.sluice.scheduler.history;

import dev.sluice.contracts.run.RunGrid.GridJob;
import dev.sluice.contracts.run.RunGrid.GridRun;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs of several versions of a flow as one list. What only a later-added version has comes last in its flow. */
final class GridJobs {
    private final Set<Graph> added = new HashSet<>();
    private final Set<String> paths = new HashSet<>();
    /** By the path of their flow, which is empty for the root. */
    private final Map<String, List<GridJob>> members = new HashMap<>();

    void add(Graph graph) {
        if (!added.add(graph)) {
            return;
        }
        for (Node flow : graph.nodes()) {
            // A forEach stands for all that its items hold.
            if (flow.isRoot()
                    || (paths.contains(flow.path()) && flow.plan().rules().forEach() == null)) {
                inDependencyOrder(flow.members()).forEach(node -> add(flow, node));
            }
        }
    }

    private void add(Node flow, Node node) {
        if (paths.add(node.path())) {
            members.computeIfAbsent(flow.path(), first -> new ArrayList<>())
                    .add(new GridJob(node.path(), node.name(), flow.isRoot() ? null : flow.path()));
        }
    }

    /** As they were written, as far as that lets each follow its parents. */
    private static List<Node> inDependencyOrder(List<Node> nodes) {
        var parentsListed = new HashMap<Node, Integer>();
        var ready = new PriorityQueue<>(Comparator.comparingInt(Node::index));
        nodes.stream().filter(node -> node.parents().isEmpty()).forEach(ready::add);
        var ordered = new ArrayList<Node>();
        for (Node node = ready.poll(); node != null; node = ready.poll()) {
            ordered.add(node);
            for (Node child : node.children()) {
                if (parentsListed.merge(child, 1, Integer::sum)
                        == child.parents().size()) {
                    ready.add(child);
                }
            }
        }
        return ordered;
    }

    int size() {
        return paths.size();
    }

    List<GridJob> inOrder() {
        var ordered = new ArrayList<GridJob>();
        var unlisted = new ArrayDeque<>(members.getOrDefault("", List.of()));
        for (GridJob job = unlisted.poll(); job != null; job = unlisted.poll()) {
            ordered.add(job);
            List<GridJob> inside = members.getOrDefault(job.path(), List.of());
            for (int i = inside.size() - 1; i >= 0; i--) {
                unlisted.push(inside.get(i));
            }
        }
        return ordered;
    }

    /** A run's column before its attempts are laid over it. */
    static GridRun untouched(RunRow run, Graph graph, List<GridJob> jobs) {
        Set<String> disabled = Set.copyOf(run.options().disabled());
        var statuses = new ArrayList<@Nullable Status>();
        for (GridJob job : jobs) {
            boolean isThere = graph.find(job.path()).isPresent();
            statuses.add(
                    isThere ? NodeState.untouched(disabled.contains(job.path())).status() : null);
        }
        return new GridRun(run.view(), statuses, new ArrayList<@Nullable Long>(Collections.nCopies(jobs.size(), null)));
    }
}
