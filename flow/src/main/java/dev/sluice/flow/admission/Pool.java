package dev.sluice.flow.admission;

/**
 * A limit on the jobs that name it.
 *
 * @param perExecutor whether each executor has this many slots of its own
 */
public record Pool(int slots, boolean perExecutor) {}
