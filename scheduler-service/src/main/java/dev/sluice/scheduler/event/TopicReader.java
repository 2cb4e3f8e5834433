package dev.sluice.scheduler.event;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** One thread and one consumer for all waits on all topics. It looks at the end of each topic once a second. */
final class TopicReader implements AutoCloseable {
    private static final Duration ROUND = Duration.ofSeconds(1);

    private final Map<String, Object> settings;
    private final BlockingQueue<Interest> questions = new LinkedBlockingQueue<>();
    private final BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
    private final Thread thread = new Thread(this::run, "scheduler-topics");
    private volatile boolean closed;

    // The thread's own.
    private final Map<String, TopicScan> scans = new HashMap<>();
    private @Nullable Consumer<byte[], byte[]> consumer;

    TopicReader(Map<String, Object> settings) {
        this.settings = settings;
        thread.setDaemon(true);
        thread.start();
    }

    /** It is answered once the topic has been read to its end, and later again if its record comes. */
    void ask(Interest interest) {
        questions.add(interest);
    }

    List<Answer> takeAnswers() {
        var taken = new ArrayList<Answer>();
        answers.drainTo(taken);
        return taken;
    }

    @Override
    public void close() {
        closed = true;
    }

    private void run() {
        try {
            while (!closed) {
                boolean busy = scans.values().stream().anyMatch(TopicScan::isInAPass);
                Interest asked = questions.poll(busy ? 0 : ROUND.toMillis(), TimeUnit.MILLISECONDS);
                for (; asked != null; asked = questions.poll()) {
                    scans.computeIfAbsent(asked.topic(), topic -> new TopicScan(topic, answers))
                            .ask(asked);
                }
                scans.values().removeIf(TopicScan::isDeserted);
                scans.values().forEach(this::step);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (consumer != null) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
        }
    }

    private void step(TopicScan scan) {
        try {
            if (consumer == null) {
                consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
            }
            scan.step(consumer);
        } catch (RuntimeException | LinkageError e) {
            // The text of a timeout has its own length in it, and a reason that changes is a line in the journal.
            scan.failed(
                    e instanceof TimeoutException
                            ? "Kafka does not answer"
                            : "it cannot be read: "
                                    + NestedExceptionUtils.getMostSpecificCause(e)
                                            .getMessage());
        }
    }
}
