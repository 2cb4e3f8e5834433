package dev.sluice.platform.messaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class PartsTest {
    private final Parts reader = new Parts();
    private final Random random = new Random(1);

    @Test
    void interleavedAndRepeatedPartsAreJoined() {
        byte[] first = message(2 * Parts.PART_SIZE + 1);
        byte[] second = message(2 * Parts.PART_SIZE);
        var a = split(first);
        var b = split(second);

        for (var part : List.of(a.get(0), b.get(0), a.get(0), a.get(1), a.get(1))) {
            assertThat(reader.join(part)).isNull();
        }
        assertThat(reader.join(b.get(1))).isEqualTo(second);
        assertThat(reader.join(a.get(2))).isEqualTo(first);
    }

    @Test
    void aMissingPartLosesTheMessage() {
        var parts = split(message(3 * Parts.PART_SIZE));

        assertThat(reader.join(parts.get(0))).isNull();
        assertThat(reader.join(parts.get(2))).isNull();
    }

    @Test
    void theOldestUnfinishedMessageMakesRoomForNewOnes() {
        byte[] message = message(Parts.PART_SIZE + 1);
        var oldest = split(message);
        reader.join(oldest.get(0));

        var newest = oldest;
        for (int i = 0; i < Parts.LARGEST_MESSAGE / Parts.PART_SIZE; i++) {
            newest = split(message);
            reader.join(newest.get(0));
        }

        assertThat(reader.join(newest.get(1))).isEqualTo(message);
        assertThat(reader.join(oldest.get(1))).isNull();
    }

    @Test
    void aPartThatOverrunsItsMessageIsRefused() {
        var last = split(message(Parts.PART_SIZE + 1)).get(1);
        var swollen = new ConsumerRecord<>("topic", 0, 0, last.key(), message(2));
        last.headers().forEach(swollen.headers()::add);

        assertThatIllegalArgumentException().isThrownBy(() -> reader.join(swollen));
    }

    private byte[] message(int length) {
        var bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private static List<ConsumerRecord<byte[], byte[]>> split(byte[] message) {
        return Parts.split(new TopicPartition("topic", 0), new byte[0], message).stream()
                .map(sent -> {
                    var record = new ConsumerRecord<>(sent.topic(), 0, 0, sent.key(), sent.value());
                    sent.headers().forEach(record.headers()::add);
                    return record;
                })
                .toList();
    }
}
