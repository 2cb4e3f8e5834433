package dev.sluice.contracts.event;

import dev.sluice.flow.engine.Status;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subscription, without its URL and secret.
 *
 * @param host that of its URL
 * @param deliveredAt when its receiver last took a request
 * @param error why the last try failed; null if it did not
 */
public record SubscriptionView(
        long id,
        String owner,
        String host,
        @Nullable String project,
        @Nullable String flow,
        boolean jobs,
        List<Status> statuses,
        Instant createdAt,
        @Nullable Instant deliveredAt,
        @Nullable String error) {}
