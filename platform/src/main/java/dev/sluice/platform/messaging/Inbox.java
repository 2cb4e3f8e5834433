package dev.sluice.platform.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.execution.Topic;
import dev.sluice.platform.problem.Failures;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.MissingNode;

/** Turns polled records into messages for one handler, and sets aside those that cannot be read or handled. */
final class Inbox<M> {
    private static final Logger log = LoggerFactory.getLogger(Inbox.class);

    /** @param record the last of its parts */
    private record Received<M>(ConsumerRecord<byte[], byte[]> record, byte[] bytes, M message) {}

    private final Topic<M> topic;
    private final byte @Nullable [] key;
    private final ObjectReader reader;
    private final Handler<M> handler;
    private final Rejects rejects;
    private final Timer lag;
    private final Parts parts = new Parts();

    /** @param key the only key to pass on, or null for all */
    Inbox(Topic<M> topic, @Nullable String key, ObjectReader reader, Handler<M> handler, MeterRegistry meters) {
        this.topic = topic;
        this.key = key == null ? null : key.getBytes(UTF_8);
        this.reader = reader;
        this.handler = handler;
        this.rejects = new Rejects(topic.name(), meters);
        this.lag = meters.timer("sluice.consumer.lag", "topic", topic.name());
    }

    void accept(ConsumerRecords<byte[], byte[]> records) {
        if (records.isEmpty()) {
            return;
        }
        long now = System.currentTimeMillis();
        long oldest = now;
        var batch = new ArrayList<Received<M>>(records.count());
        for (ConsumerRecord<byte[], byte[]> record : records) {
            oldest = Math.min(oldest, record.timestamp());
            if (key == null || Arrays.equals(key, record.key())) {
                readInto(batch, record);
            }
        }
        lag.record(now - oldest, TimeUnit.MILLISECONDS);
        if (!batch.isEmpty()) {
            handOver(batch);
        }
    }

    private void readInto(List<Received<M>> batch, ConsumerRecord<byte[], byte[]> record) {
        byte[] whole = null;
        try {
            whole = parts.join(record);
            if (whole != null) {
                M message = topic.type().cast(Objects.requireNonNull(reader.readValue(whole), "it is null"));
                batch.add(new Received<>(record, whole, message));
            }
        } catch (RuntimeException e) {
            setAside(record, whole, e);
        }
    }

    /** A batch that fails is halved until the messages at fault stand alone. */
    private void handOver(List<Received<M>> batch) {
        try {
            handler.handle(batch.stream().map(Received::message).toList());
        } catch (RuntimeException | StackOverflowError e) {
            if (Failures.isOutage(e)) {
                log.warn(
                        "{} messages from {} were not handled, and will be sent again: {}",
                        batch.size(),
                        topic.name(),
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            } else if (batch.size() == 1) {
                setAside(batch.get(0).record(), batch.get(0).bytes(), e);
            } else {
                handOver(batch.subList(0, batch.size() / 2));
                handOver(batch.subList(batch.size() / 2, batch.size()));
            }
        }
    }

    private void setAside(ConsumerRecord<byte[], byte[]> record, byte @Nullable [] whole, Throwable cause) {
        JsonNode content = contentOf(whole);
        rejects.add(record, content, cause);
        try {
            handler.setAside(content);
        } catch (RuntimeException e) {
            log.error("The task of a message that was set aside could not be failed", e);
        }
    }

    private JsonNode contentOf(byte @Nullable [] whole) {
        try {
            return whole == null ? MissingNode.getInstance() : reader.readTree(whole);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }
}
