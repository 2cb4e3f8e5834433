package dev.sluice.flow.admission;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What there is to share out: executors, pools and queues. A change counts from the next {@link Admission#advance}, for
 * every job that has not been placed. None is ever stopped for it.
 */
public final class Capacity {
    private final Map<Long, Machine> machines = new TreeMap<>();
    private final Map<String, Pool> pools = new HashMap<>();
    private final Map<String, Set<Long>> projectsByQueue = new HashMap<>();

    /** Also counted for a pool that does not exist, so that one which is made anew knows its use. */
    private final Map<String, Integer> poolUse = new HashMap<>();

    private boolean changed;

    Capacity() {}

    public void advertise(long executor, Offer offer) {
        machine(executor).offer = offer;
        changed = true;
    }

    /** A draining executor gets jobs only of the runs that already live on it. */
    public void setDraining(long executor, boolean draining) {
        machine(executor).toldToDrain = draining;
        changed = true;
    }

    /** Then it gets no jobs at all, and the runs that live on it wait. */
    public void setShortOfDisk(long executor, boolean shortOfDisk) {
        Machine machine = machine(executor);
        changed |= machine.shortOfDisk != shortOfDisk;
        machine.shortOfDisk = shortOfDisk;
    }

    /** One that is leaving drains for as long as it says so. */
    public void setLeaving(long executor, boolean leaving) {
        Machine machine = machine(executor);
        changed |= machine.leaving != leaving;
        machine.leaving = leaving;
    }

    public boolean isDraining(long executor) {
        return machine(executor).isDraining();
    }

    /** @param pool null to delete it */
    public void setPool(String name, @Nullable Pool pool) {
        pools.compute(name, (key, old) -> pool);
        changed = true;
    }

    /** @param projects the ids of those that may use it; null to let all */
    public void restrict(String queue, @Nullable Set<Long> projects) {
        projectsByQueue.compute(queue, (key, old) -> projects);
        changed = true;
    }

    /** On all executors together. */
    public int slotsUsedOf(String pool) {
        return poolUse.getOrDefault(pool, 0);
    }

    /** What a job of this project would wait for in vain. */
    public List<Shortage> shortagesOf(Demand demand, long project) {
        var shortages = new ArrayList<Shortage>();
        String queue = demand.queue();
        Set<Long> allowed = projectsByQueue.get(queue);
        if (allowed != null && !allowed.contains(project)) {
            shortages.add(new Shortage(
                    "queue %s is restricted to other projects".formatted(queue),
                    "have an administrator add this project to it, or use another queue"));
        } else if (!queue.equals(Demand.DEFAULT_QUEUE)
                && ablest(queue, Set.of()).isEmpty()) {
            shortages.add(new Shortage(
                    "no executor serves queue " + queue,
                    "start one that has it in sluice.executor.queues, or correct the name"));
        }
        demand.pools().forEach((name, wanted) -> {
            Pool pool = pools.get(name);
            if (pool == null) {
                shortages.add(new Shortage(
                        "there is no pool " + name, "have an administrator create it, or correct the name"));
            } else if (pool.slots() < wanted) {
                shortages.add(new Shortage(
                        "it needs %s of pool %s, which has only %d".formatted(Demand.slots(wanted), name, pool.slots()),
                        "have an administrator enlarge the pool, or ask for fewer slots"));
            }
        });
        return shortages;
    }

    Optional<Shortage> shortageOf(Demand demand, long project) {
        List<Shortage> all = shortagesOf(demand, project);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(0));
    }

    /** Where a task of this project that belongs to no run would go. */
    public Site siteFor(long project, String type) {
        return shortageOf(Demand.NOTHING, project)
                .map(shortage -> Site.nowhere(shortage.reason()))
                .orElseGet(() -> Route.among(ablest(Demand.DEFAULT_QUEUE, Set.of(type)), Demand.DEFAULT_QUEUE)
                        .site(project));
    }

    void setSlots(long executor, int slots) {
        Machine machine = machine(executor);
        changed |= machine.slots != slots;
        machine.slots = slots;
        machine.lost &= slots == 0;
    }

    void lose(long executor) {
        setSlots(executor, 0);
        machine(executor).lost = true;
        changed = true;
    }

    /** Whether anything but the use of slots has changed since this was last asked. */
    boolean takeChanged() {
        boolean was = changed;
        changed = false;
        return was;
    }

    boolean knows(long executor) {
        return machines.containsKey(executor);
    }

    Machine machine(long executor) {
        return machines.computeIfAbsent(executor, Machine::new);
    }

    /**
     * The executors of the queue that are best fitted for these job types. If none has a type then all are equal, so the
     * job is placed, and fails with that executor's own account of what is missing.
     */
    List<Machine> ablest(String queue, Set<String> types) {
        var ablest = new ArrayList<Machine>();
        int best = 0;
        for (Machine machine : machines.values()) {
            int fitness = machine.lost || !machine.serves(queue) ? -1 : machine.offer.fitnessFor(types);
            if (fitness > best) {
                ablest.clear();
                best = fitness;
            }
            if (fitness == best) {
                ablest.add(machine);
            }
        }
        return ablest;
    }

    /** @param step +1 for a job that is placed there, -1 for one that has left */
    void count(long executor, Demand demand, int step) {
        Machine machine = machine(executor);
        machine.busy += step;
        demand.pools().forEach((pool, slots) -> {
            Tally.add(poolUse, pool, step * slots);
            Tally.add(machine.poolUse, pool, step * slots);
        });
    }

    /** The part of a pool that a job on this executor would draw on. */
    Share shareOf(String name, Machine machine) {
        Pool pool = pools.getOrDefault(name, new Pool(0, false));
        return pool.perExecutor()
                ? new Share(name, machine.id, pool.slots(), machine.poolUse.getOrDefault(name, 0))
                : new Share(name, null, pool.slots(), slotsUsedOf(name));
    }

    /** @param executor null if all executors draw on it */
    record Share(String pool, @Nullable Long executor, int slots, int used) {}
}
