package dev.sluice.scheduler.loop;

import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.scheduler.fleet.Addressed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The orders of one batch. None takes effect before the batch is stored. But a start for a resting executor goes
 * ahead, so that the job is prepared during the commit, and only a confirmation follows.
 */
final class Consignment {
    private final Messages messages;
    private final Function<Addressed, Order> finish;
    private final List<Addressed> orders;

    /** @param finish gives an order the form in which it is sent */
    Consignment(List<Addressed> orders, Messages messages, Function<Addressed, Order> finish) {
        this.orders = new ArrayList<>(orders);
        this.messages = messages;
        this.finish = finish;
    }

    void sendAhead() {
        orders.replaceAll(addressed -> {
            if (addressed.isAwaited() && finish.apply(addressed) instanceof Order.Start start) {
                long key = ThreadLocalRandom.current().nextLong();
                if (messages.send(Topic.TASKS, addressed.executor(), new Order.Prepare(key, start))) {
                    return new Addressed(addressed.executor(), new Order.Confirm(key));
                }
            }
            return addressed;
        });
    }

    /** @param tooLarge is given each order that can never be sent */
    void sendOnceStored(Consumer<Order> tooLarge) {
        var byExecutor = new HashMap<String, List<Order>>();
        for (Addressed addressed : orders) {
            byExecutor
                    .computeIfAbsent(addressed.executor(), unused -> new ArrayList<>())
                    .add(finish.apply(addressed));
        }
        byExecutor.forEach(
                (executor, its) -> messages.sendAll(Topic.TASKS, executor, its).forEach(tooLarge));
    }
}
