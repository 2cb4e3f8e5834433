package dev.sluice.contracts.capacity;

/**
 * A job that is ready, and waits for a slot, a pool or an executor.
 *
 * @param job its path within the run
 * @param reason as of this moment, with the figures
 */
public record QueuedJob(String job, String reason) {}
