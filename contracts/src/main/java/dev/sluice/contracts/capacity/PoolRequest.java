package dev.sluice.contracts.capacity;

import org.jspecify.annotations.Nullable;

/**
 * @param slots with 0, no job of the pool starts
 * @param perExecutor whether each executor has this many slots of its own; false if left out
 */
public record PoolRequest(
        Integer slots,
        @Nullable Boolean perExecutor,
        @Nullable String description) {}
