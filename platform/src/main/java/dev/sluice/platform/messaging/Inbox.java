package dev.sluice.platform.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.execution.Topic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.ObjectReader;

/** Turns polled records into messages for one handler. */
final class Inbox<M> {
    private static final Logger log = LoggerFactory.getLogger(Inbox.class);

    private final Topic<M> topic;
    private final byte @Nullable [] key;
    private final ObjectReader reader;
    private final Consumer<List<M>> handler;
    private final Counter unreadable;
    private final Timer lag;
    private final Parts parts = new Parts();

    /** @param key the only key to pass on, or null for all */
    Inbox(Topic<M> topic, @Nullable String key, ObjectReader reader, Consumer<List<M>> handler, MeterRegistry meters) {
        this.topic = topic;
        this.key = key == null ? null : key.getBytes(UTF_8);
        this.reader = reader;
        this.handler = handler;
        this.unreadable = meters.counter("sluice.messages.unreadable", "topic", topic.name());
        this.lag = meters.timer("sluice.consumer.lag", "topic", topic.name());
    }

    void accept(ConsumerRecords<byte[], byte[]> records) {
        if (records.isEmpty()) {
            return;
        }
        long now = System.currentTimeMillis();
        long oldest = now;
        var batch = new ArrayList<M>(records.count());
        for (ConsumerRecord<byte[], byte[]> record : records) {
            oldest = Math.min(oldest, record.timestamp());
            if (key == null || Arrays.equals(key, record.key())) {
                readInto(batch, record);
            }
        }
        lag.record(now - oldest, TimeUnit.MILLISECONDS);
        if (batch.isEmpty()) {
            return;
        }
        try {
            handler.accept(batch);
        } catch (RuntimeException e) {
            log.error("{} messages from {} could not be handled", batch.size(), topic.name(), e);
        }
    }

    private void readInto(List<M> batch, ConsumerRecord<byte[], byte[]> record) {
        try {
            byte[] whole = parts.join(record);
            if (whole != null) {
                batch.add(topic.type().cast(Objects.requireNonNull(reader.readValue(whole), "it is null")));
            }
        } catch (RuntimeException e) {
            unreadable.increment();
            log.warn(
                    "Skipped an unreadable message at {}-{} offset {}: {}",
                    record.topic(),
                    record.partition(),
                    record.offset(),
                    e.toString());
        }
    }
}
