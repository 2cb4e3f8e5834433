package dev.sluice.project.comparison;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.ProjectPlan;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A plan with its nodes known by name instead of by position, so that it can be laid beside another. */
final class Outline {
    private final ProjectPlan plan;
    private final JobName[] names;
    private final Map<JobName, NodePlan> nodes = new HashMap<>();

    /**
     * @param fileName without its folder, so that a job is still the same job when its file moves
     * @param path its name, after those of the inline flows that it is in
     */
    record JobName(String fileName, String path) implements Comparable<JobName> {
        private static final Comparator<JobName> ORDER =
                comparing(JobName::fileName).thenComparing(JobName::path);

        @Override
        public int compareTo(JobName other) {
            return ORDER.compare(this, other);
        }
    }

    private record Visit(int position, String prefix) {}

    Outline(ProjectPlan plan) {
        this.plan = plan;
        this.names = new JobName[plan.nodes().size()];
        var unvisited = new ArrayDeque<Visit>();
        plan.flows().values().stream()
                .filter(flow -> !flow.inline())
                .forEach(flow -> flow.ends().forEach(end -> unvisited.add(new Visit(end, ""))));
        while (!unvisited.isEmpty()) {
            Visit visit = unvisited.remove();
            if (names[visit.position()] != null) {
                continue;
            }
            NodePlan node = plan.nodes().get(visit.position());
            var name =
                    new JobName(node.file().substring(node.file().lastIndexOf('/') + 1), visit.prefix() + node.name());
            names[visit.position()] = name;
            nodes.put(name, node);
            node.parents().forEach(parent -> unvisited.add(new Visit(parent, visit.prefix())));
            FlowPlan embedded = node.flow() == null ? null : plan.flows().get(node.flow());
            if (embedded != null && embedded.inline()) {
                embedded.ends().forEach(end -> unvisited.add(new Visit(end, name.path() + ":")));
            }
        }
    }

    Map<JobName, NodePlan> nodes() {
        return nodes;
    }

    Map<String, FlowPlan> flows() {
        return plan.flows();
    }

    Set<JobName> namesOf(List<Integer> positions) {
        return positions.stream().map(position -> names[position]).collect(toSet());
    }

    /** All that makes a job what it is, for equality. */
    List<@Nullable Object> definition(NodePlan node) {
        return Arrays.asList(
                node.type(),
                namesOf(node.parents()),
                node.condition(),
                node.flow(),
                node.folder(),
                node.properties(),
                node.rules());
    }

    /** The same for a flow, leaving out what its members are. */
    List<@Nullable Object> definition(FlowPlan flow) {
        return Arrays.asList(
                namesOf(flow.ends()),
                flow.config(),
                flow.parameters(),
                flow.failureAction(),
                flow.successEmails(),
                flow.failureEmails(),
                flow.rules());
    }

    Map<String, String> inheritedIn(String folder) {
        var merged = new HashMap<String, String>();
        plan.inheritedIn(folder).forEach(layer -> merged.putAll(layer.values()));
        return merged;
    }
}
