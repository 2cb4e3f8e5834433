package dev.sluice.project.content;

import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.platform.cache.RecentlyUsed;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** The plans of current versions and their unfolded flows, kept in a share of the heap while they are in use. */
@Component
public class CurrentPlans {
    private static final long BYTES_PER_CACHE = Runtime.getRuntime().maxMemory() / 8;
    private static final int HEAP_BYTES_PER_JSON_BYTE = 6;
    private static final int HEAP_BYTES_PER_NODE = 300;

    private final Contents contents;
    private final Packing packing;
    private final RecentlyUsed<PlanKey, Weighed<ProjectPlan>> plans = cache();
    private final RecentlyUsed<FlowKey, Weighed<Graph>> graphs = cache();

    private record PlanKey(long project, Content content) {
        boolean supersedes(PlanKey other) {
            return project == other.project && !content.equals(other.content);
        }
    }

    private record FlowKey(PlanKey plan, String flow) {}

    /** @param bytes roughly how much of the heap the value keeps in use */
    private record Weighed<T>(T value, long bytes) {}

    CurrentPlans(Contents contents, Packing packing) {
        this.contents = contents;
        this.packing = packing;
    }

    public ProjectPlan of(long project, Content current) {
        return weighed(new PlanKey(project, current)).value();
    }

    public Graph graph(long project, Content current, FlowPlan flow) {
        var key = new PlanKey(project, current);
        Weighed<ProjectPlan> plan = weighed(key);
        return graphs.get(new FlowKey(key, flow.id()), absent -> unfold(plan, flow))
                .value();
    }

    private Weighed<ProjectPlan> weighed(PlanKey key) {
        if (!plans.has(key)) {
            plans.forget(key::supersedes);
            graphs.forget(flow -> key.supersedes(flow.plan()));
        }
        return plans.get(key, absent -> read(key.content()));
    }

    private Weighed<ProjectPlan> read(Content content) {
        byte[] packed = contents.packedPlan(content);
        return new Weighed<>(
                packing.unpack(packed, ProjectPlan.class), Packing.jsonLength(packed) * HEAP_BYTES_PER_JSON_BYTE);
    }

    /** A graph keeps its plan alive, so it weighs that too. */
    private static Weighed<Graph> unfold(Weighed<ProjectPlan> plan, FlowPlan flow) {
        var graph = new Graph(plan.value(), flow);
        return new Weighed<>(graph, plan.bytes() + (long) graph.nodes().size() * HEAP_BYTES_PER_NODE);
    }

    private static <K, V> RecentlyUsed<K, Weighed<V>> cache() {
        return new RecentlyUsed<>(BYTES_PER_CACHE, Weighed::bytes, Duration.ofHours(1));
    }
}
