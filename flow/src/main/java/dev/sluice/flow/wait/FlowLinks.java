package dev.sluice.flow.wait;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The links between the flows of any number of projects, to be followed either way. */
public final class FlowLinks {
    private static final int LONGEST_CYCLE_SHOWN = 12;

    /** @param project in lower case, as its letter case does not count */
    public record Flow(String project, String name) {
        public Flow {
            project = project.toLowerCase(Locale.ROOT);
        }

        @Override
        public String toString() {
            return project.isEmpty() ? name : project + "/" + name;
        }
    }

    /** A link, and the project whose file has it. */
    public record Edge(long projectId, String project, FlowLink link) {
        public Flow downstream() {
            return new Flow(project, link.flow());
        }

        public Flow upstream() {
            return new Flow(link.upstream().projectOr(project), link.upstream().flow());
        }
    }

    private final Map<Long, List<Edge>> byProject = new HashMap<>();
    private final Map<Flow, Set<Edge>> byDownstream = new HashMap<>();
    private final Map<Flow, Set<Edge>> byUpstream = new HashMap<>();

    /** In place of those that the project had. */
    public void put(long projectId, String project, List<FlowLink> links) {
        for (Edge old : of(projectId)) {
            remove(byDownstream, old.downstream(), old);
            remove(byUpstream, old.upstream(), old);
        }
        List<Edge> edges =
                links.stream().map(link -> new Edge(projectId, project, link)).toList();
        byProject.compute(projectId, (id, old) -> edges.isEmpty() ? null : edges);
        for (Edge edge : edges) {
            byDownstream
                    .computeIfAbsent(edge.downstream(), flow -> new LinkedHashSet<>())
                    .add(edge);
            byUpstream
                    .computeIfAbsent(edge.upstream(), flow -> new LinkedHashSet<>())
                    .add(edge);
        }
    }

    public List<Edge> of(long projectId) {
        return byProject.getOrDefault(projectId, List.of());
    }

    /** To the flows that this one depends on. */
    public Set<Edge> upstreamOf(Flow flow) {
        return Collections.unmodifiableSet(byDownstream.getOrDefault(flow, Set.of()));
    }

    /** From the flows that depend on this one. */
    public Set<Edge> downstreamOf(Flow flow) {
        return Collections.unmodifiableSet(byUpstream.getOrDefault(flow, Set.of()));
    }

    /** The shortest way from this edge back to itself, beginning with it, over edges of the wanted sort alone. */
    public Optional<List<Edge>> cycleThrough(Edge first, Predicate<Edge> wanted) {
        if (downstreamOf(first.downstream()).isEmpty()) {
            return Optional.empty();
        }
        var cameBy = new HashMap<>(Map.of(first.upstream(), first));
        for (var unvisited = new ArrayDeque<>(List.of(first)); !unvisited.isEmpty(); ) {
            Edge edge = unvisited.remove();
            if (edge.upstream().equals(first.downstream())) {
                var cycle = new ArrayList<Edge>();
                for (Edge step = edge; step != null; step = step.equals(first) ? null : cameBy.get(step.downstream())) {
                    cycle.add(step);
                }
                Collections.reverse(cycle);
                return Optional.of(cycle);
            }
            for (Edge next : upstreamOf(edge.upstream())) {
                if (wanted.test(next) && cameBy.putIfAbsent(next.upstream(), next) == null) {
                    unvisited.add(next);
                }
            }
        }
        return Optional.empty();
    }

    /**
     * Such as {@code flows depend on each other in a cycle: a waits for b, which starts after a}.
     *
     * @param mayName whether the reader may know of a flow
     */
    public static String inWords(List<Edge> cycle, Predicate<Flow> mayName) {
        return cycle.stream()
                .limit(LONGEST_CYCLE_SHOWN)
                .map(edge ->
                        edge.link().verb() + " " + (mayName.test(edge.upstream()) ? edge.upstream() : "another flow"))
                .collect(Collectors.joining(
                        ", which ",
                        "flows depend on each other in a cycle: " + cycle.get(0).downstream() + " ",
                        cycle.size() > LONGEST_CYCLE_SHOWN ? ", and so on" : ""));
    }

    private static void remove(Map<Flow, Set<Edge>> index, Flow flow, Edge edge) {
        index.computeIfPresent(flow, (key, edges) -> edges.remove(edge) && edges.isEmpty() ? null : edges);
    }
}
