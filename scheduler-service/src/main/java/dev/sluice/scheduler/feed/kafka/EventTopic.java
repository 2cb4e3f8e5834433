package dev.sluice.scheduler.feed.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.event.RunEvent;
import dev.sluice.scheduler.feed.FeedEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.kafka.config.TopicBuilder;
import org.springframework.stereotype.Component;

/** The topic, for one thread. It has clients of its own: those for tasks drop what is late, and must not wait for it. */
@Component
final class EventTopic {
    static final Duration RETENTION = Duration.ofDays(1);
    private static final int PARTITIONS = 4;
    private static final List<Header> STRUCTURED_MODE =
            List.of(new RecordHeader("content-type", "application/cloudevents+json".getBytes(UTF_8)));

    private final KafkaConfigBuilder kafka;
    private @Nullable Admin admin;
    private @Nullable Producer<String, String> producer;

    EventTopic(KafkaProperties properties) {
        this.kafka = KafkaConfigBuilder.of(properties);
    }

    /** Makes the topic if it is missing. One that an operator has made is left as it is. */
    String id() throws InterruptedException {
        if (admin == null) {
            admin = Admin.create(kafka.admin().build());
        }
        try {
            var found = admin.describeTopics(List.of(RunEvent.TOPIC)).allTopicNames();
            return found.get().values().iterator().next().topicId().toString();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw failure(e);
            }
            return await(admin.createTopics(List.of(description())).topicId(RunEvent.TOPIC))
                    .toString();
        }
    }

    private static NewTopic description() {
        return TopicBuilder.name(RunEvent.TOPIC)
                .partitions(PARTITIONS)
                .config(TopicConfig.RETENTION_MS_CONFIG, String.valueOf(RETENTION.toMillis()))
                .build();
    }

    /** Returns once Kafka has them all. */
    void send(List<FeedEntry> entries) throws InterruptedException {
        if (producer == null) {
            producer = new KafkaProducer<>(producerSettings(), new StringSerializer(), new StringSerializer());
        }
        Producer<String, String> current = producer;
        var receipts = new ArrayList<Future<?>>(entries.size());
        try {
            for (FeedEntry entry : entries) {
                receipts.add(current.send(recordOf(entry), (receipt, failure) -> {
                    if (failure != null) {
                        // Or later events would pass the one that failed.
                        current.close(Duration.ZERO);
                    }
                }));
            }
            current.flush();
        } catch (KafkaException | IllegalStateException e) {
            disconnect();
            throw e;
        }
        for (Future<?> receipt : receipts) {
            await(receipt);
        }
    }

    private Map<String, Object> producerSettings() {
        Map<String, Object> settings = kafka.producer().build();
        // The flush sends a page at once, in as few requests as it fits.
        settings.put(ProducerConfig.LINGER_MS_CONFIG, 1000);
        settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5000);
        settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 10_000);
        settings.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 5000);
        settings.put(ProducerConfig.ACKS_CONFIG, "all");
        settings.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
        // A retry could land in a topic that has been made anew, ahead of the earlier events.
        settings.put(ProducerConfig.RETRIES_CONFIG, 0);
        return settings;
    }

    private static ProducerRecord<String, String> recordOf(FeedEntry entry) {
        String run = Long.toString(entry.change().run());
        return new ProducerRecord<>(RunEvent.TOPIC, null, run, entry.json(), STRUCTURED_MODE);
    }

    private <T> T await(Future<T> reply) throws InterruptedException {
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw failure(e);
        }
    }

    /** The next try has new clients, which know nothing of a broker that may have been replaced. */
    private KafkaException failure(ExecutionException e) {
        disconnect();
        return new KafkaException(e.getCause());
    }

    /** Drops what the producer knows of the topic. */
    void forget() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }

    void disconnect() {
        forget();
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }
}
