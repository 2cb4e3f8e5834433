package dev.sluice.scheduler.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.flow.wait.Awaited;
import dev.sluice.flow.wait.Wait;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One wait's search through a topic. Once it is handed to the reader's thread, others may only withdraw it. */
final class Interest {
    private static final long LAST_MILLI = Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();

    private final Wait owner;
    private final String topic;
    private final byte @Nullable [] key;
    private final @Nullable Pattern match;
    private final Instant since;
    private volatile boolean withdrawn;

    /** What is written from here on counts whatever its timestamp, since a producer's clock may be behind. */
    private Map<TopicPartition, Long> newFrom = Map.of();

    private @Nullable Answer result;
    private long foundAt = Long.MIN_VALUE;

    Interest(Wait owner, Awaited.Message message, Instant since) {
        this.owner = owner;
        this.topic = message.topic();
        this.key = message.key() == null ? null : message.key().getBytes(UTF_8);
        this.match = message.match();
        this.since = since;
    }

    /** A producer may write any number there, and the database cannot hold them all. */
    static Instant timeOf(ConsumerRecord<?, ?> record) {
        return Instant.ofEpochMilli(Math.max(0, Math.min(record.timestamp(), LAST_MILLI)));
    }

    Wait owner() {
        return owner;
    }

    String topic() {
        return topic;
    }

    Instant since() {
        return since;
    }

    void withdraw() {
        withdrawn = true;
    }

    boolean isWithdrawn() {
        return withdrawn;
    }

    void countAllFrom(Map<TopicPartition, Long> ends, Instant now) {
        newFrom = since.isAfter(now) ? Map.of() : ends;
    }

    /** Keeps the latest record that fits. */
    void offer(TopicPartition partition, ConsumerRecord<byte[], byte[]> record, Supplier<String> value) {
        boolean counts = record.offset() >= newFrom.getOrDefault(partition, Long.MAX_VALUE)
                || !timeOf(record).isBefore(since);
        if (!counts
                || record.timestamp() < foundAt
                || result instanceof Answer.Hopeless
                || (key != null && !Arrays.equals(key, record.key()))) {
            return;
        }
        try {
            if (match == null || match.matcher(new RationedText(value.get())).find()) {
                result = new Answer.Found(this, record);
                foundAt = record.timestamp();
            }
        } catch (RationedText.UsedUp | StackOverflowError e) {
            result = new Answer.Hopeless(
                    this,
                    "Its match takes too much work on the record at offset %d of %s. Fix: write a simpler one."
                            .formatted(record.offset(), partition));
        }
    }

    /** Null while the search goes on. */
    @Nullable
    Answer result() {
        return result;
    }
}
