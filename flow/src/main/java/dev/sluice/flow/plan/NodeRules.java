package dev.sluice.flow.plan;

import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about a node, in the keys that Azkaban does not have.
 *
 * @param latestOnly whether it is skipped, with what depends on it, once its schedule has been due again
 * @param dependsOnPast whether it waits until it has succeeded or been skipped for the previous logical date
 * @param deadline after an attempt's start, at which an alert is raised if it has not ended
 * @param timeout after an attempt's start, at which it is killed, or a wait gives up
 * @param skipOnTimeout whether a wait that gives up is skipped, and does not fail
 * @param onlyIf as written, and known to parse
 * @param start the first logical date for which it runs
 * @param pools the slots that it takes in each
 * @param priority higher goes first
 * @param ofTrigger whether no file has it as a node, because it stands for a dependency of Azkaban's {@code trigger}
 */
public record NodeRules(
        boolean latestOnly,
        boolean dependsOnPast,
        @Nullable Duration deadline,
        @Nullable Duration timeout,
        boolean skipOnTimeout,
        @Nullable TriggerRule triggerRule,
        @Nullable String onlyIf,
        @Nullable LocalDate start,
        @Nullable ForEach forEach,
        @Nullable String owner,
        Map<String, Integer> pools,
        @Nullable String queue,
        int priority,
        boolean ofTrigger) {
    public static final NodeRules NONE =
            new NodeRules(false, false, null, null, false, null, null, null, null, null, Map.of(), null, 0, false);

    public NodeRules {
        pools = Objects.requireNonNullElse(pools, Map.of());
    }

    public static NodeRules ofTriggerWait(Duration timeout) {
        return new NodeRules(false, false, null, timeout, false, null, null, null, null, null, Map.of(), null, 0, true);
    }
}
