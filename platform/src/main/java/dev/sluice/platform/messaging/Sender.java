package dev.sluice.platform.messaging;

import dev.sluice.contracts.execution.Topic;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaAdmin;

/**
 * Hands records to the producer on the caller's thread, as long as Kafka is known to be there. At the start, and after
 * any failure, they wait in a short backlog while another thread sees to it that the topics exist.
 */
final class Sender implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Sender.class);
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final int LOOK_UPS = 50;
    private static final int QUIET_TRIES = 2;

    private final DefaultKafkaProducerFactory<byte[], byte[]> producers;
    private final KafkaAdmin admin;
    private final Counter dropped;
    private final Backlog backlog;
    private final Thread connector;
    private final Semaphore failures = new Semaphore(0);
    private final CompletableFuture<Void> topicsExist = new CompletableFuture<>();
    private volatile boolean connected;
    private volatile boolean closed;

    Sender(KafkaConfigBuilder kafka, String service, Counter dropped) {
        this.producers = new DefaultKafkaProducerFactory<>(
                kafka.producer().build(), ByteArraySerializer::new, ByteArraySerializer::new);
        producers.setPhysicalCloseTimeout(1);
        this.admin = new KafkaAdmin(kafka.admin().build());
        this.dropped = dropped;
        this.backlog = new Backlog(dropped);
        this.connector = new Thread(this::stayConnected, service + "-kafka");
        connector.setDaemon(true);
    }

    void start() {
        connector.start();
    }

    CompletableFuture<Void> topicsExist() {
        return topicsExist;
    }

    boolean send(TopicPartition to, byte[] key, byte[] message) {
        if (message.length > Parts.LARGEST_MESSAGE) {
            dropped.increment();
            log.error(
                    "Dropped a message of {} bytes for {}; the limit is {}", message.length, to, Parts.LARGEST_MESSAGE);
            return false;
        }
        for (ProducerRecord<byte[], byte[]> record : Parts.split(to, key, message)) {
            if (connected || !hold(record)) {
                transmit(record);
            }
        }
        return true;
    }

    private synchronized boolean hold(ProducerRecord<byte[], byte[]> record) {
        if (!connected) {
            backlog.add(record);
        }
        return !connected;
    }

    private void transmit(ProducerRecord<byte[], byte[]> record) {
        try {
            var unused = producers.createProducer().send(record, (receipt, failure) -> {
                if (failure != null) {
                    failed(failure);
                }
            });
        } catch (RuntimeException e) {
            failed(e);
        }
    }

    private void failed(Exception failure) {
        dropped.increment();
        if (connected && !closed) {
            connected = false;
            log.warn("Kafka did not take a message: {}", failure.toString());
            failures.release();
        }
    }

    private void stayConnected() {
        try {
            while (!closed) {
                connect();
                failures.acquire();
            }
        } catch (InterruptedException closing) {
            // The thread ends here.
        } finally {
            // In case this thread made a producer while the other was being closed.
            producers.destroy();
        }
    }

    private void connect() throws InterruptedException {
        for (int tries = 1; !closed; tries++) {
            try {
                admin.createOrModifyTopics(
                        Topic.ALL.stream().map(TopicLayout::of).toArray(NewTopic[]::new));
                Topic.ALL.forEach(this::lookUp);
                topicsExist.complete(null);
                sendBacklog();
                if (tries > QUIET_TRIES) {
                    log.info("Kafka is there");
                }
                return;
            } catch (RuntimeException e) {
                if (tries == QUIET_TRIES && !closed) {
                    log.warn(
                            "Waiting for Kafka: {}",
                            NestedExceptionUtils.getMostSpecificCause(e).toString());
                }
                Thread.sleep(PAUSE.toMillis());
            }
        }
    }

    /** Makes the producer learn where the topic is now, so that no sender has to wait for that. */
    private void lookUp(Topic<?> topic) {
        var producer = producers.createProducer();
        for (int tries = 1; ; tries++) {
            try {
                producer.partitionsFor(topic.name());
                return;
            } catch (TimeoutException e) {
                // Each try is as short as a sender's longest wait, which a busy machine can exceed.
                if (tries == LOOK_UPS) {
                    throw e;
                }
            }
        }
    }

    /** Transmits outside the lock, so that a sender never waits for it. */
    private void sendBacklog() {
        while (true) {
            ProducerRecord<byte[], byte[]> next;
            synchronized (this) {
                next = backlog.poll();
                if (next == null) {
                    connected = true;
                    return;
                }
            }
            transmit(next);
        }
    }

    @Override
    public void close() {
        closed = true;
        connected = false;
        connector.interrupt();
        producers.destroy();
    }
}
