package dev.sluice.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedKafkaTest {
    @Test
    void aWrongPasswordIsRefused() {
        var guess = new Broker(TestServers.broker().port(), "guess");

        try (var admin = Admin.create(guess.clientProperties())) {
            assertThatThrownBy(() -> admin.listTopics().names().get())
                    .hasCauseInstanceOf(SaslAuthenticationException.class);
        }
    }

    @Test
    void executorsReadOrdersAndWriteReportsAndNothingElse() throws Exception {
        Map<String, Object> login = TestServers.broker().forExecutors().clientProperties();
        login.put("enable.idempotence", false);
        try (var admin = Admin.create(login);
                var producer = new KafkaProducer<>(login, new StringSerializer(), new StringSerializer());
                var consumer = new KafkaConsumer<>(login, new StringDeserializer(), new StringDeserializer())) {
            admin.createTopics(Stream.of("sluice.tasks", "sluice.logs")
                            .map(name -> new NewTopic(name, 1, (short) 1))
                            .toList())
                    .all()
                    .get();
            producer.send(new ProducerRecord<>("sluice.logs", "a line")).get();
            consumer.assign(List.of(new TopicPartition("sluice.logs", 0)));

            assertThatThrownBy(() -> consumer.poll(Duration.ofSeconds(60)))
                    .isInstanceOf(TopicAuthorizationException.class);
            assertThatThrownBy(() -> producer.send(new ProducerRecord<>("sluice.tasks", "an order"))
                            .get())
                    .hasCauseInstanceOf(TopicAuthorizationException.class);
            assertThatThrownBy(() ->
                            admin.deleteTopics(List.of("sluice.tasks")).all().get())
                    .hasCauseInstanceOf(TopicAuthorizationException.class);
        }
    }

    @Test
    void recordsSurviveARestartOnOtherPorts(@TempDir Path temp) throws Exception {
        Path folder = temp.resolve("with space");
        var before = new Broker(Loopback.freePort(), "one");
        var kafka = EmbeddedKafka.start(folder, before);
        try (kafka;
                var admin = Admin.create(before.clientProperties());
                var producer = new KafkaProducer<>(
                        before.clientProperties(), new StringSerializer(), new StringSerializer())) {
            admin.createTopics(List.of(new NewTopic("news", 1, (short) 1)))
                    .all()
                    .get();
            producer.send(new ProducerRecord<>("news", "kept")).get();
            assertThat(EmbeddedKafka.mayHaveCrashed(folder.resolve("data"))).isTrue();
        }
        assertThat(EmbeddedKafka.mayHaveCrashed(folder.resolve("data"))).isFalse();

        var after = new Broker(Loopback.freePort(), "two");
        var restarted = EmbeddedKafka.start(folder, after);
        try (restarted;
                var consumer = new KafkaConsumer<>(
                        after.clientProperties(), new StringDeserializer(), new StringDeserializer())) {
            var partition = new TopicPartition("news", 0);
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);

            assertThat(consumer.poll(Duration.ofSeconds(60)))
                    .extracting(ConsumerRecord::value)
                    .containsExactly("kept");
        }
    }
}
