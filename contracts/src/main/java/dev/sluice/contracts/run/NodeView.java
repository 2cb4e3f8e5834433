package dev.sluice.contracts.run;

import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.NodeRules;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job or an embedded flow in a run, as of its latest attempt.
 *
 * @param path its name within the run, such as {@code sub:load}
 * @param container the path of the embedded flow that it is directly in
 * @param flow the id of the flow that it embeds
 * @param dependsOn plain names
 * @param rules null if it has none; those of an item are on its container, the {@code forEach} node
 * @param item what it is run for, if it is an item
 * @param reason why it waits, or why it did not succeed
 * @param attempt counted from 0
 * @param updatedAt null until something has happened to it
 * @param pastAttempts oldest first
 */
public record NodeView(
        String path,
        String name,
        @Nullable String container,
        String type,
        @Nullable String flow,
        List<String> dependsOn,
        @Nullable String condition,
        @Nullable NodeRules rules,
        @Nullable String item,
        Status status,
        @Nullable String reason,
        int attempt,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Instant updatedAt,
        List<PastAttempt> pastAttempts) {

    public record PastAttempt(
            int number,
            Status status,
            @Nullable Instant startedAt,
            @Nullable Instant endedAt) {}
}
