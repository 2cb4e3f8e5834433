package dev.sluice.flow.admission;

import dev.sluice.flow.plan.Node;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** One run's jobs that lack nothing but capacity. */
final class Backlog {
    /** Jobs that name what the installation does not have. They stand in no line, so they hold up nobody. */
    final Set<Node> stranded = new LinkedHashSet<>();

    private final Map<Lane.Kind, Lane> lanes = new LinkedHashMap<>();
    private final Map<Node, Lane.Waiter> waiters = new HashMap<>();
    private long added;

    Collection<Lane> lanes() {
        return lanes.values();
    }

    /** How many are in lanes. */
    int size() {
        return waiters.size();
    }

    void add(Job job, Lane.Kind kind) {
        Lane lane = lanes.computeIfAbsent(kind, key -> new Lane(job.ticket(), kind, job.ticket().turn));
        var waiter = new Lane.Waiter(lane, job.node(), job.node().plan().rules().priority(), ++added);
        lane.waiters.add(waiter);
        waiters.put(job.node(), waiter);
    }

    void remove(Node job) {
        stranded.remove(job);
        Lane.Waiter waiter = waiters.remove(job);
        if (waiter != null) {
            Lane lane = waiter.lane();
            lane.waiters.remove(waiter);
            if (lane.waiters.isEmpty()) {
                lanes.remove(lane.kind);
            }
        }
    }
}
