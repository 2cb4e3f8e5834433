package dev.sluice.log.ingest;

import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.sluice.contracts.execution.LogShipment;
import dev.sluice.contracts.execution.LogShipment.Chunk;
import dev.sluice.contracts.execution.Order;
import dev.sluice.contracts.execution.Topic;
import dev.sluice.log.store.LogState;
import dev.sluice.log.store.LogWriter;
import dev.sluice.platform.messaging.Messages;
import dev.sluice.platform.messaging.Subscription;
import dev.sluice.platform.problem.Failures;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.springframework.stereotype.Component;

/** Stores each batch of shipments in one transaction, then tells every sender how far its logs have got. */
@Component
class Shipments {

    /** After a small batch. Under load the next one then holds many short logs, which share one commit. */
    private static final Duration GATHERING = Duration.ofMillis(20);

    private static final int SMALL_BATCH_BYTES = 64 << 10;

    private final Messages messages;
    private final LogWriter writer;
    private final Subscription subscription;

    Shipments(Messages messages, LogWriter writer) {
        this.messages = messages;
        this.writer = writer;
        this.subscription = messages.share(Topic.LOGS, this::take);
    }

    private void take(List<LogShipment> shipments) {
        List<Chunk> chunks = shipments.stream()
                .flatMap(shipment -> shipment.chunks().stream())
                .toList();
        try {
            store(shipments, chunks);
        } catch (RuntimeException e) {
            if (shipments.size() == 1 && chunks.size() > 1 && !Failures.isOutage(e)) {
                // Its sender will ship them together again, so the others must get past the one at fault.
                chunks.forEach(chunk -> tryAlone(shipments.get(0).executor(), chunk, e));
            }
            throw e;
        }
        if (chunks.stream().mapToLong(chunk -> chunk.data().length).sum() < SMALL_BATCH_BYTES) {
            LockSupport.parkNanos(GATHERING.toNanos());
        }
    }

    private void sendReceipts(List<LogShipment> shipments, Map<Long, LogState> stored) {
        Map<String, List<Chunk>> bySender = shipments.stream()
                .collect(groupingBy(
                        LogShipment::executor, flatMapping(shipment -> shipment.chunks().stream(), toList())));
        bySender.forEach((executor, chunks) -> {
            List<Order.StoredLog> logs = chunks.stream()
                    .map(chunk -> stored.get(chunk.task()))
                    .filter(Objects::nonNull)
                    .distinct()
                    .map(state -> new Order.StoredLog(state.task(), state.length(), state.complete()))
                    .toList();
            messages.send(Topic.TASKS, executor, new Order.LogReceipt(logs));
        });
    }

    private void store(List<LogShipment> shipments, List<Chunk> chunks) {
        if (chunks.stream().anyMatch(chunk -> chunk.data() == null || chunk.offset() < 0)) {
            throw new IllegalArgumentException("A chunk has no data, or a negative offset");
        }
        sendReceipts(shipments, writer.write(chunks));
    }

    private void tryAlone(String executor, Chunk chunk, RuntimeException together) {
        try {
            store(List.of(new LogShipment(executor, List.of(chunk))), List.of(chunk));
        } catch (RuntimeException e) {
            together.addSuppressed(e);
        }
    }

    @PreDestroy
    void stop() {
        subscription.close();
    }
}
