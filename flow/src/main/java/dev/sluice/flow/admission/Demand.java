package dev.sluice.flow.admission;

import static java.util.stream.Collectors.joining;

import dev.sluice.flow.plan.NodeRules;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a job takes while it is at work, besides one slot of an executor.
 *
 * @param pools how many slots of each
 * @param queue which its executor has to serve
 */
public record Demand(SortedMap<String, Integer> pools, String queue) {
    /** The queue of a job that names none. */
    public static final String DEFAULT_QUEUE = "default";

    public static final Demand NOTHING = new Demand(Collections.emptySortedMap(), DEFAULT_QUEUE);

    public static Demand of(NodeRules rules) {
        String queue = rules.queue();
        if (rules.pools().isEmpty() && queue == null) {
            return NOTHING;
        }
        var pools = new TreeMap<String, Integer>();
        rules.pools().forEach((pool, slots) -> pools.merge(CapacityNames.canonical(pool), slots, Math::max));
        return new Demand(pools, queue == null ? DEFAULT_QUEUE : CapacityNames.canonical(queue));
    }

    /** Such as {@code 2 slots of pool warehouse and a free slot in queue etl}. */
    String inWords() {
        String slot = queue.equals(DEFAULT_QUEUE) ? "a free slot" : "a free slot in queue " + queue;
        return pools.entrySet().stream()
                        .map(pool -> "%s of pool %s and ".formatted(slots(pool.getValue()), pool.getKey()))
                        .collect(joining())
                + slot;
    }

    static String slots(int count) {
        return count == 1 ? "1 slot" : count + " slots";
    }
}
