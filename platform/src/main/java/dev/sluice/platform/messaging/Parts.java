package dev.sluice.platform.messaging;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a big message into records that any broker takes, and joins them again. Each carries the message's id and length
 * and its own place in it. They arrive in order, perhaps repeated and among other records.
 */
public final class Parts {
    static final int PART_SIZE = 256 << 10;

    /** Also the most that a reader keeps of unfinished messages. */
    static final int LARGEST_MESSAGE = 64 << 20;

    private static final String HEADER = "sluice.part";

    private final Map<Long, ByteArrayOutputStream> unfinished = new LinkedHashMap<>();
    private long held;

    static List<ProducerRecord<byte[], byte[]>> split(TopicPartition to, byte[] key, byte[] message) {
        if (message.length <= PART_SIZE) {
            return List.of(new ProducerRecord<>(to.topic(), to.partition(), key, message));
        }
        long id = ThreadLocalRandom.current().nextLong();
        var records = new ArrayList<ProducerRecord<byte[], byte[]>>();
        for (int start = 0; start < message.length; start += PART_SIZE) {
            byte[] part = Arrays.copyOfRange(message, start, Math.min(message.length, start + PART_SIZE));
            var place =
                    ByteBuffer.allocate(16).putLong(id).putInt(message.length).putInt(start);
            var record = new ProducerRecord<>(to.topic(), to.partition(), key, part);
            record.headers().add(HEADER, place.array());
            records.add(record);
        }
        return records;
    }

    /** The message that this record is or completes; otherwise null. */
    public byte @Nullable [] join(ConsumerRecord<byte[], byte[]> record) {
        byte[] part = Objects.requireNonNull(record.value(), "it has no value");
        Header header = record.headers().lastHeader(HEADER);
        if (header == null) {
            return part;
        }
        ByteBuffer place = ByteBuffer.wrap(header.value());
        long id = place.getLong();
        int length = place.getInt();
        int start = place.getInt();
        if (length > LARGEST_MESSAGE || start < 0 || part.length > (long) length - start) {
            throw new IllegalArgumentException(
                    "%d bytes at %d are no part of a message of %d".formatted(part.length, start, length));
        }

        ByteArrayOutputStream message =
                start == 0 ? unfinished.computeIfAbsent(id, first -> new ByteArrayOutputStream()) : unfinished.get(id);
        if (message == null || message.size() != start) {
            return null;
        }
        message.writeBytes(part);
        held += part.length;
        if (message.size() < length) {
            forgetOldest();
            return null;
        }
        unfinished.remove(id);
        held -= message.size();
        return message.toByteArray();
    }

    private void forgetOldest() {
        Iterator<ByteArrayOutputStream> oldestFirst = unfinished.values().iterator();
        while (held > LARGEST_MESSAGE) {
            held -= oldestFirst.next().size();
            oldestFirst.remove();
        }
    }
}
