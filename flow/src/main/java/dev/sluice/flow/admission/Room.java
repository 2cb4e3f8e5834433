package dev.sluice.flow.admission;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The free slots, during one look along the lines. A job that does not fit has the slots that it waits for kept from those
 * behind it, or else narrow jobs would take them one by one for ever.
 */
final class Room {
    private final Capacity capacity;
    private final Map<Capacity.Share, Integer> reserved = new HashMap<>();

    Room(Capacity capacity) {
        this.capacity = capacity;
    }

    /** The emptiest of the executors on which the lane's first job can have all that it needs. */
    @Nullable
    Machine findOrReserve(Lane lane, List<Machine> machines) {
        Collection<String> pools = lane.demand().pools().keySet();
        Machine best = null;
        boolean anySlot = false;
        for (Machine machine : machines) {
            if (machine.hasSlotFor(lane.ticket)) {
                anySlot = true;
                if ((best == null || machine.free() > best.free()) && missing(lane, pools, machine) == 0) {
                    best = machine;
                }
            }
        }
        if (best == null && (!lane.claimed.isEmpty() || (anySlot && !pools.isEmpty()))) {
            reserve(lane, machines);
        }
        return best;
    }

    /** On one executor only, the one that is nearest to having room, so that the others stay in use. */
    private void reserve(Lane lane, List<Machine> machines) {
        Collection<String> pools = lane.demand().pools().keySet();
        Machine nearest = machines.stream()
                .min(Comparator.comparingLong((Machine machine) -> missing(lane, lane.claimed, machine))
                        .thenComparing(machine -> !machine.hasSlotFor(lane.ticket))
                        .thenComparingLong(machine -> missing(lane, pools, machine)))
                .orElseThrow();
        if (missing(lane, lane.claimed, nearest) == 0) {
            pools.stream()
                    .filter(pool -> missing(lane, List.of(pool), nearest) > 0)
                    .findFirst()
                    .ifPresent(lane::claim);
        }
        for (String pool : lane.claimed) {
            reserved.merge(capacity.shareOf(pool, nearest), wanted(lane, pool), Integer::sum);
        }
    }

    private long missing(Lane lane, Collection<String> pools, Machine machine) {
        long missing = 0;
        for (String pool : pools) {
            Capacity.Share share = capacity.shareOf(pool, machine);
            long free = (long) share.slots() - share.used() - reserved.getOrDefault(share, 0);
            missing += Math.max(0, wanted(lane, pool) - free);
        }
        return missing;
    }

    private static int wanted(Lane lane, String pool) {
        return Objects.requireNonNull(lane.demand().pools().get(pool));
    }
}
