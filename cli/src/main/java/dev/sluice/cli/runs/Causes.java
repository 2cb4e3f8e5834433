package dev.sluice.cli.runs;

import dev.sluice.contracts.run.NodeView;
import dev.sluice.flow.engine.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the jobs that account for how a run or a job stands: those that failed, wait or are at work. */
final class Causes {
    private Causes() {}

    /** Failures first. If nothing failed or is under way, what a condition cancelled. */
    static List<NodeView> ofRun(List<NodeView> nodes) {
        List<NodeView> jobs = RemoteRun.jobsOf(nodes);
        List<NodeView> causes = jobs.stream()
                .filter(Causes::isCause)
                .sorted(Comparator.comparing(job -> !job.status().isBad()))
                .toList();
        return causes.isEmpty()
                ? jobs.stream().filter(job -> job.status().isBad()).toList()
                : causes;
    }

    /** The job itself, or else the nearest ones before it or inside it. */
    static List<NodeView> of(NodeView asked, List<NodeView> nodes) {
        var byPath = new HashMap<String, NodeView>();
        var members = new HashMap<@Nullable String, List<String>>();
        for (NodeView node : nodes) {
            byPath.put(node.path(), node);
            members.computeIfAbsent(node.container(), container -> new ArrayList<>())
                    .add(node.path());
        }
        var causes = new ArrayList<NodeView>();
        var seen = new HashSet<String>();
        var unvisited = new ArrayDeque<>(List.of(asked.path()));
        for (String path = unvisited.poll(); path != null; path = unvisited.poll()) {
            NodeView node = byPath.get(path);
            if (node == null || !seen.add(path) || node.status().isGood()) {
                continue;
            }
            if (isCause(node) && members.containsKey(path)) {
                unvisited.addAll(members.get(path));
            } else if (isCause(node)) {
                causes.add(node);
            } else {
                unvisited.addAll(before(node, byPath));
            }
        }
        return causes;
    }

    private static List<String> before(NodeView node, Map<String, NodeView> byPath) {
        NodeView container = byPath.get(node.container());
        var paths = new ArrayList<String>();
        for (String parent : node.dependsOn()) {
            paths.add(container == null ? parent : container.path() + ":" + parent);
        }
        if (container != null && !isCause(container)) {
            paths.add(container.path());
        }
        return paths;
    }

    private static boolean isCause(NodeView node) {
        return !node.status().isGood() && !node.status().isUnreached() && node.status() != Status.CANCELLED;
    }
}
