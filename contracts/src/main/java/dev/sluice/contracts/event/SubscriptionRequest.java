package dev.sluice.contracts.event;

import dev.sluice.flow.engine.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where events are to be posted, and which.
 *
 * @param secret signs each request
 * @param project null for all that the owner may read
 * @param jobs whether the events of jobs are wanted besides those of runs; by default they are not
 * @param statuses only events with one of these; null or empty for all
 */
public record SubscriptionRequest(
        String url,
        String secret,
        @Nullable String project,
        @Nullable String flow,
        @Nullable Boolean jobs,
        @Nullable List<Status> statuses) {
    @Override
    public String toString() {
        return "a subscription";
    }
}
