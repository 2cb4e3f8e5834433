package dev.sluice.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.contracts.event.RunEvent.RunChange;
import dev.sluice.scheduler.rows.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;

class EventTopicTest extends EventScenario {
    private static KafkaConfigBuilder kafka() {
        return KafkaConfigBuilder.of(SCHEDULER.bean(KafkaProperties.class));
    }

    /** Reads the topic from its start, until it has the run's end so many times. */
    private static List<ConsumerRecord<String, String>> recordsOf(long run, int ends) {
        Map<String, Object> settings = kafka().consumer().build();
        settings.put("auto.offset.reset", "earliest");
        settings.put("fetch.max.wait.ms", 10);
        var records = new ArrayList<ConsumerRecord<String, String>>();
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(IntStream.range(0, 4)
                    .mapToObj(partition -> new TopicPartition(RunEvent.TOPIC, partition))
                    .toList());
            eventually().atMost(Duration.ofMinutes(1)).until(() -> {
                consumer.poll(Duration.ofMillis(50)).forEach(records::add);
                records.removeIf(record -> !record.key().equals(Long.toString(run)));
                return changesIn(records).stream()
                                .filter(change -> isEndOf(run, change))
                                .count()
                        >= ends;
            });
        }
        return records;
    }

    private static List<RunChange> changesIn(List<ConsumerRecord<String, String>> records) {
        return records.stream()
                .map(ConsumerRecord::value)
                .map(StreamReader::changeIn)
                .toList();
    }

    @Test
    void aRunsEventsAreCloudEventsInOnePartitionInOrder() {
        upload(CHAIN);
        long run = runChain();

        var records = recordsOf(run, 1);

        assertWhole(run, changesIn(records));
        assertThat(records.stream().map(ConsumerRecord::partition).distinct()).hasSize(1);
        assertThat(new String(
                        records.get(0).headers().lastHeader("content-type").value(), UTF_8))
                .isEqualTo("application/cloudevents+json");
    }

    @Test
    void whatALeaderSentWithoutNotingItComesAgainUnchangedFromTheNext() {
        upload(NOTHING);
        long run = runNothing();
        List<String> first =
                recordsOf(run, 1).stream().map(ConsumerRecord::value).toList();

        String forget = """
                update event_topic set position = first - 1
                from (select min(position) as first, max(position) as last from run_event where run_id = ?) run
                where position >= last
                """;
        eventually().until(() -> SCHEDULER.bean(Rows.class).update(forget, run) > 0);
        restartAt(Scheduler.CLOCK.instant());

        List<String> all = recordsOf(run, 2).stream().map(ConsumerRecord::value).toList();
        assertThat(all.subList(first.size(), all.size())).isEqualTo(first);
    }

    @Test
    void aTopicThatHasBeenLostIsGivenTheRecentEventsAgain() throws Exception {
        upload(CHAIN);
        long run = runChain();
        recordsOf(run, 1);

        try (var admin = Admin.create(kafka().admin().build())) {
            admin.deleteTopics(List.of(RunEvent.TOPIC)).all().get();
        }
        long next = runChain();

        assertWhole(next, changesIn(recordsOf(next, 1)).stream().distinct().toList());
        assertWhole(run, changesIn(recordsOf(run, 1)).stream().distinct().toList());
    }
}
