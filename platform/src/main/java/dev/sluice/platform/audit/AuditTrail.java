package dev.sluice.platform.audit;

import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.contracts.audit.AuditEntry.Outcome;
import dev.sluice.flow.properties.StorableText;
import jakarta.annotation.PreDestroy;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * Takes entries, from any thread and without blocking. A REST call that changes something or is refused gets its entry
 * without the handler's doing, so {@link #record} is for logins and for what Sluice does by itself.
 */
public final class AuditTrail {

    private static final Logger log = LoggerFactory.getLogger(AuditTrail.class);
    private static final int MOST_WAITING = 100_000;
    private static final int BATCH = 500;
    private static final int LONGEST_NAME = 255;
    private static final int LONGEST_DETAIL = 2000;

    private final Optional<AuditSink> sink;
    private final BlockingQueue<AuditEntry> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
    private final Chore storing = new Chore("Audit entries wait in memory", this::storeAll);

    /** @param sink a service that has no changes to tell of needs none */
    AuditTrail(Optional<AuditSink> sink) {
        this.sink = sink;
    }

    /** Puts into words what the request on this thread has done, for its entry. Keep secrets out of them. */
    public static void describe(String words) {
        AuditedCall.current().ifPresent(call -> call.describe(words));
    }

    /** Gives the request on this thread an entry even if it now fails, because it reaches outside Sluice. */
    public static void keepIfItFails() {
        AuditedCall.current().ifPresent(AuditedCall::markTried);
    }

    /** Leaves the request on this thread without an entry, because it is a dry run. */
    public static void changedNothing() {
        AuditedCall.current().ifPresent(AuditedCall::markUnchanged);
    }

    /** For what concerns no project. */
    public void record(String user, String action, Outcome outcome, String detail) {
        record(user, action, outcome, null, null, detail);
    }

    public void record(
            String user,
            String action,
            Outcome outcome,
            @Nullable Long projectId,
            @Nullable String project,
            String detail) {
        var entry = new AuditEntry(
                UUID.randomUUID(),
                Instant.now().truncatedTo(ChronoUnit.MICROS),
                fit(user, LONGEST_NAME),
                action,
                outcome,
                projectId,
                project == null ? null : fit(project, LONGEST_NAME),
                fit(detail, LONGEST_DETAIL));
        if (sink.isPresent() && waiting.offer(entry)) {
            storing.request();
        } else {
            keepInLog(entry);
        }
    }

    @PreDestroy
    void stop() throws InterruptedException {
        storing.stop(Duration.ofSeconds(2));
        waiting.forEach(AuditTrail::keepInLog);
    }

    /** Entries leave the queue only once they are stored. */
    private void storeAll() throws SQLException {
        do {
            List<AuditEntry> batch = waiting.stream().limit(BATCH).toList();
            if (!batch.isEmpty()) {
                sink.orElseThrow().store(batch);
                batch.forEach(waiting::remove);
            }
        } while (waiting.size() >= BATCH);
        if (!waiting.isEmpty()) {
            storing.request();
        }
    }

    private static void keepInLog(AuditEntry entry) {
        log.warn("The audit trail lacks this entry: {}", JsonMapper.shared().writeValueAsString(entry));
    }

    /** One entry that the database refused would hold up all that follow it. */
    private static String fit(String text, int longest) {
        return StorableText.of(StringUtils.abbreviate(text, longest));
    }
}
