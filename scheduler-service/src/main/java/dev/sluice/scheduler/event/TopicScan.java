package dev.sluice.scheduler.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.springframework.util.function.SingletonSupplier;

/**
 * Reads one topic for all its waits, in passes. A pass goes to where the topic ended when it began, and goes back as far
 * as its newcomers need. Only at its end are answers given, so "not yet" means that nothing was left unread.
 */
final class TopicScan {
    private static final Duration LONGEST_POLL = Duration.ofMillis(500);

    private final String topic;
    private final Queue<Answer> answers;
    private final Set<Interest> newcomers = new LinkedHashSet<>();
    private final Set<Interest> searching = new LinkedHashSet<>();

    /** Who is owed an answer at the end of the next pass, and of this one. */
    private final Set<Interest> asking = new LinkedHashSet<>();

    private final Set<Interest> owed = new LinkedHashSet<>();
    private final Map<TopicPartition, Long> next = new HashMap<>();

    /** Empty between passes. */
    private Map<TopicPartition, Long> ends = Map.of();

    TopicScan(String topic, Queue<Answer> answers) {
        this.topic = topic;
        this.answers = answers;
    }

    void ask(Interest interest) {
        asking.add(interest);
        if (!searching.contains(interest)) {
            newcomers.add(interest);
        }
    }

    /** Forgets the waits that are over, and says whether that was all of them. */
    boolean isDeserted() {
        Stream.of(newcomers, searching, asking, owed).forEach(some -> some.removeIf(Interest::isWithdrawn));
        return newcomers.isEmpty() && searching.isEmpty();
    }

    boolean isInAPass() {
        return !ends.isEmpty();
    }

    /** Reads a little, so that a long backlog holds up no other topic. */
    void step(Consumer<byte[], byte[]> consumer) {
        if (!isInAPass()) {
            beginPass(consumer);
        }
        if (!isInAPass()) {
            answer(interest -> new Answer.NotYet(interest, "there is no such topic"));
            return;
        }
        read(consumer);
        if (unread().isEmpty()) {
            ends = Map.of();
            List<Answer> results = searching.stream()
                    .flatMap(interest -> Stream.ofNullable(interest.result()))
                    .toList();
            answers.addAll(results);
            results.forEach(result -> searching.remove(result.interest()));
            owed.retainAll(searching);
            answer(interest -> new Answer.NotYet(interest, ""));
        }
    }

    /** All are told, since any of them may be missing its record. */
    void failed(String why) {
        ends = Map.of();
        Stream.of(asking, searching, newcomers).forEach(owed::addAll);
        asking.clear();
        answer(interest -> new Answer.Unreadable(interest, why));
    }

    private void beginPass(Consumer<byte[], byte[]> consumer) {
        owed.addAll(asking);
        asking.clear();
        List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
        if (partitions.isEmpty()) {
            return;
        }
        Map<TopicPartition, Long> latest = consumer.endOffsets(partitions);
        // A partition that is new, or was made again, is read from its start.
        latest.forEach((partition, end) -> next.compute(
                partition, (same, offset) -> searching.isEmpty() ? end : offset == null || offset > end ? 0L : offset));
        if (!newcomers.isEmpty()) {
            goBackForNewcomers(consumer, latest);
        }
        ends = latest;
    }

    private void goBackForNewcomers(Consumer<byte[], byte[]> consumer, Map<TopicPartition, Long> latest) {
        Instant since = newcomers.stream()
                .map(Interest::since)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        long millis = Math.max(0, since.toEpochMilli());
        consumer.offsetsForTimes(latest.keySet().stream().collect(toMap(partition -> partition, partition -> millis)))
                .forEach((partition, first) -> {
                    if (first != null) {
                        next.merge(partition, first.offset(), Math::min);
                    }
                });
        newcomers.forEach(interest -> interest.countAllFrom(latest, Instant.now()));
        searching.addAll(newcomers);
        owed.addAll(newcomers);
        newcomers.clear();
    }

    private void read(Consumer<byte[], byte[]> consumer) {
        List<TopicPartition> partitions = unread();
        if (partitions.isEmpty()) {
            return;
        }
        consumer.assign(partitions);
        partitions.forEach(partition -> consumer.seek(partition, next.getOrDefault(partition, 0L)));
        long deadline = System.nanoTime() + LONGEST_POLL.toNanos();
        do {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(LONGEST_POLL);
            records.partitions()
                    .forEach(partition -> records.records(partition).forEach(record -> offer(partition, record)));
            partitions.forEach(partition -> next.put(partition, consumer.position(partition)));
        } while (!unread().isEmpty() && System.nanoTime() - deadline < 0);
    }

    private void offer(TopicPartition partition, ConsumerRecord<byte[], byte[]> record) {
        var value = SingletonSupplier.of(() -> record.value() == null ? "" : new String(record.value(), UTF_8));
        searching.forEach(interest -> interest.offer(partition, record, value::obtain));
    }

    private List<TopicPartition> unread() {
        var partitions = new ArrayList<TopicPartition>();
        ends.forEach((partition, end) -> {
            if (next.getOrDefault(partition, 0L) < end) {
                partitions.add(partition);
            }
        });
        return partitions;
    }

    private void answer(Function<Interest, Answer> answer) {
        owed.stream().map(answer).forEach(answers::add);
        owed.clear();
    }
}
