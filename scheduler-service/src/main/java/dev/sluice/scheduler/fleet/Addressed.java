package dev.sluice.scheduler.fleet;

import dev.sluice.contracts.execution.Order;

/**
 * An order, and the name of the executor that it is for.
 *
 * @param isAwaited whether it is a new start, and comes after a lull for that executor
 */
public record Addressed(String executor, Order order, boolean isAwaited) {
    public Addressed(String executor, Order order) {
        this(executor, order, false);
    }
}
