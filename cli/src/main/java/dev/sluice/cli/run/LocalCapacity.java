package dev.sluice.cli.run;

import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.admission.CapacityNames;
import dev.sluice.flow.admission.Demand;
import dev.sluice.flow.admission.Offer;
import dev.sluice.flow.admission.Pool;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Pools and queues where there is no server to define them. This machine serves every queue. A pool whose size is not
 * given is only as large as its widest job, since what it guards is as real here as on a server.
 */
public final class LocalCapacity {
    private final int slots;
    private final Set<String> queues = new HashSet<>(Set.of(Demand.DEFAULT_QUEUE));
    private final Map<String, Integer> pools = new TreeMap<>();
    private final Set<String> sized = new HashSet<>();

    /** @throws IllegalArgumentException with a message for the user, if a job could never start with these sizes */
    public LocalCapacity(Graph graph, int slots, Map<String, Integer> poolSizes) {
        this.slots = slots;
        for (Node node : graph.nodes()) {
            Demand demand = Demand.of(node.plan().rules());
            queues.add(demand.queue());
            demand.pools().forEach((pool, wanted) -> pools.merge(pool, wanted, Math::max));
        }
        poolSizes.forEach((name, size) -> resize(CapacityNames.canonical(name), size));
    }

    private void resize(String pool, int size) {
        Integer widest = pools.get(pool);
        if (widest == null) {
            throw new IllegalArgumentException("no job of this flow names the pool " + pool);
        }
        if (size < widest) {
            throw new IllegalArgumentException(
                    "a job needs %d of pool %s, so %d is too few".formatted(widest, pool, size));
        }
        pools.put(pool, size);
        sized.add(pool);
    }

    /** A line for each pool whose size had to be assumed. */
    public List<String> assumptions() {
        return pools.entrySet().stream()
                .filter(pool -> !sized.contains(pool.getKey()))
                .map(pool -> "The size of pool %1$s is taken to be %2$d. Set it with --pool %1$s=N."
                        .formatted(pool.getKey(), pool.getValue()))
                .toList();
    }

    void applyTo(Admission admission, long executor) {
        admission.setCapacity(executor, slots);
        admission.capacity().advertise(executor, new Offer(queues, Set.of(), Set.of()));
        pools.forEach((name, size) -> admission.capacity().setPool(name, new Pool(size, false)));
    }
}
