package dev.sluice.platform.messaging;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;

/** A thread that reads a topic until it is closed, starting over with a new consumer whenever Kafka's gives up. */
public final class Subscription implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Subscription.class);
    private static final Duration POLL = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(5);

    private final Map<String, Object> settings;
    private final Position position;
    private final Inbox<?> inbox;
    private final CompletableFuture<Void> topicsExist;
    private final Thread thread;
    private final CompletableFuture<Void> positioned = new CompletableFuture<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private volatile @Nullable Consumer<byte[], byte[]> current;

    Subscription(
            String name,
            Map<String, Object> settings,
            Position position,
            Inbox<?> inbox,
            CompletableFuture<Void> topicsExist) {
        this.settings = settings;
        this.position = position;
        this.inbox = inbox;
        this.topicsExist = topicsExist;
        this.thread = new Thread(this::run, name);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    /** Completes once a message that is sent will be received. Until Kafka is up, it does not. */
    public CompletableFuture<Void> positioned() {
        return positioned.copy();
    }

    boolean isClosed() {
        return closed.isDone();
    }

    private void run() {
        CompletableFuture.anyOf(topicsExist, closed).join();
        position.configure(settings);
        var consumers =
                new DefaultKafkaConsumerFactory<>(settings, ByteArrayDeserializer::new, ByteArrayDeserializer::new);
        while (!isClosed()) {
            try {
                read(consumers.createConsumer());
            } catch (WakeupException closing) {
                return;
            } catch (RuntimeException | Error e) {
                log.warn("{} starts over: {}", thread.getName(), e.toString());
                closed.copy()
                        .completeOnTimeout(null, PAUSE.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
            }
        }
    }

    private void read(Consumer<byte[], byte[]> consumer) {
        current = consumer;
        try {
            if (!isClosed()) {
                position.take(consumer);
                positioned.complete(null);
            }
            while (!isClosed()) {
                inbox.accept(consumer.poll(POLL));
            }
        } finally {
            current = null;
            consumer.close(position.leaving());
        }
    }

    /** Waits for a batch that is being handled, unless the handler itself is the caller. */
    @Override
    public void close() {
        closed.complete(null);
        Consumer<byte[], byte[]> consumer = current;
        if (consumer != null) {
            consumer.wakeup();
        }
        if (!Thread.currentThread().equals(thread)) {
            try {
                thread.join(LONGEST_CLOSE.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
