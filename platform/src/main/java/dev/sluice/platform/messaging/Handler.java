package dev.sluice.platform.messaging;

import java.util.List;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Gets a subscription's messages, on that subscription's thread. */
@FunctionalInterface
public interface Handler<M> {
    /**
     * If it throws, it is given the same messages again in smaller batches, and one that fails alone is set aside. That
     * is not done in an outage: then their senders repeat them.
     *
     * @param batch never empty
     */
    void handle(List<M> batch);

    /** The chance to fail the task that a message was about, which would otherwise be repeated for ever. */
    default void setAside(JsonNode message) {}

    static <M> Handler<M> of(Handler<M> handler, Consumer<JsonNode> whenSetAside) {
        return new Handler<>() {
            @Override
            public void handle(List<M> batch) {
                handler.handle(batch);
            }

            @Override
            public void setAside(JsonNode message) {
                whenSetAside.accept(message);
            }
        };
    }
}
