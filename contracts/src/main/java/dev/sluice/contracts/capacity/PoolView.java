package dev.sluice.contracts.capacity;

/**
 * A limit on the jobs that name it.
 *
 * @param perExecutor whether each executor has this many slots of its own
 * @param used slots, on all executors together
 * @param holders the oldest first
 * @param waiters in their order as it stands
 */
public record PoolView(
        String name, int slots, boolean perExecutor, String description, int used, JobList holders, JobList waiters) {}
