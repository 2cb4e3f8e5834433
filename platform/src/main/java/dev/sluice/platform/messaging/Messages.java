package dev.sluice.platform.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.execution.Topic;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sends to and subscribes to a {@link Topic}. Nothing here waits for Kafka or fails because it is away.
 *
 * <p>A subscription hands its batches to its {@link Handler} on one thread of its own.
 */
public final class Messages implements AutoCloseable {
    public static final int LARGEST = Parts.LARGEST_MESSAGE;

    private final KafkaConfigBuilder kafka;
    private final JsonMapper json;
    private final MeterRegistry meters;
    private final String service;
    private final String port;
    private final Sender sender;
    private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();

    Messages(KafkaConfigBuilder kafka, JsonMapper json, MeterRegistry meters, String service, String port) {
        this.kafka = kafka;
        this.json = json;
        this.meters = meters;
        this.service = service;
        this.port = port;
        this.sender = new Sender(kafka, service, meters.counter("sluice.messages.dropped"));
        sender.start();
        Topic.ALL.forEach(topic -> prepare(topic.type()));
    }

    /** Jackson learns each type now, instead of while the first job waits. */
    private void prepare(Class<?> type) {
        json.readerFor(type);
        json.writerFor(type);
        if (type.isSealed()) {
            List.of(type.getPermittedSubclasses()).forEach(this::prepare);
        }
    }

    /**
     * Messages with one key keep their order. One that cannot be delivered within seconds is dropped, and counted.
     *
     * @return false if it is over {@link #LARGEST} bytes, so that repeating it is no use
     */
    public <M> boolean send(Topic<M> topic, String key, M message) {
        return sendAll(topic, key, List.of(message)).isEmpty();
    }

    /**
     * As {@link #send}. All are written out before the first is sent, so that they share a request.
     *
     * @return those that are too large
     */
    public <M> List<M> sendAll(Topic<M> topic, String key, List<M> batch) {
        var written = new ArrayList<byte[]>(batch.size());
        batch.forEach(message -> written.add(json.writeValueAsBytes(message)));
        var tooLarge = new ArrayList<M>();
        for (int i = 0; i < batch.size(); i++) {
            if (!sender.send(partitionOf(topic, key), key.getBytes(UTF_8), written.get(i))) {
                tooLarge.add(batch.get(i));
            }
        }
        return tooLarge;
    }

    /** The messages with this key, from now on. */
    public <M> Subscription subscribe(Topic<M> topic, String key, Handler<M> handler) {
        return open(topic, key, handler, new Position.FromEnd(List.of(partitionOf(topic, key))));
    }

    /** All of the topic's messages, from now on. */
    public <M> Subscription subscribe(Topic<M> topic, Handler<M> handler) {
        List<TopicPartition> partitions = IntStream.range(0, topic.partitions())
                .mapToObj(partition -> new TopicPartition(topic.name(), partition))
                .toList();
        return open(topic, null, handler, new Position.FromEnd(partitions));
    }

    /** This instance's share of the topic, which it divides with the other instances of its service. */
    public <M> Subscription share(Topic<M> topic, Handler<M> handler) {
        return open(topic, null, handler, new Position.Shared(topic.name(), "sluice." + service, port));
    }

    private <M> Subscription open(Topic<M> topic, @Nullable String key, Handler<M> handler, Position position) {
        var inbox = new Inbox<>(topic, key, json.readerFor(topic.type()), handler, meters);
        var subscription = new Subscription(
                service + "-" + topic.name(), kafka.consumer().build(), position, inbox, sender.topicsExist());
        subscriptions.removeIf(Subscription::isClosed);
        subscriptions.add(subscription);
        subscription.start();
        return subscription;
    }

    private static TopicPartition partitionOf(Topic<?> topic, String key) {
        return new TopicPartition(topic.name(), Math.floorMod(key.hashCode(), topic.partitions()));
    }

    @Override
    public void close() {
        subscriptions.forEach(Subscription::close);
        sender.close();
    }
}
