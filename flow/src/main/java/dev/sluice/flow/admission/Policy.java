package dev.sluice.flow.admission;

import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Overlap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a run gets on with others.
 *
 * @param maxActiveRuns it is queued or refused if its flow has this many earlier runs that have not ended
 * @param priority a higher one gets a free slot first
 * @param maxJobs how many of its jobs may be on an executor at once
 * @param executor the one that it asks for
 */
public record Policy(
        Overlap overlap,
        int maxActiveRuns,
        int priority,
        int maxJobs,
        @Nullable Long executor) {
    public static final String JOB_THREADS = "flow.num.job.threads";

    private static final int UNLIMITED = Integer.MAX_VALUE;
    private static final int DEFAULT_PRIORITY = 5;

    /**
     * Reads the parameters by which Azkaban steers a run.
     *
     * @throws IllegalArgumentException with a message for the user, if one of them is not a usable number
     */
    public static Policy of(
            Overlap overlap, @Nullable Integer maxActiveRuns, FlowPlan flow, Map<String, String> parameters) {
        if (maxActiveRuns != null && maxActiveRuns < 1) {
            throw new IllegalArgumentException("maxActiveRuns must be 1 or more, but is " + maxActiveRuns);
        }
        boolean alone = overlap == Overlap.QUEUE || overlap == Overlap.SKIP;
        return new Policy(
                overlap,
                Objects.requireNonNullElse(maxActiveRuns, alone ? 1 : UNLIMITED),
                number("flowPriority", 0, flow, parameters).orElse(DEFAULT_PRIORITY),
                number(JOB_THREADS, 1, flow, parameters).orElse(UNLIMITED),
                number("useExecutor", 0, flow, parameters).map(Long::valueOf).orElse(null));
    }

    /** The parameters of a run that is kept to a limit on its jobs. As in Azkaban, it may ask only for fewer. */
    public static Map<String, String> withMostJobs(int limit, FlowPlan flow, Map<String, String> parameters) {
        int asked = number(JOB_THREADS, 1, flow, parameters).orElse(limit);
        var limited = new LinkedHashMap<>(parameters);
        limited.put(JOB_THREADS, Integer.toString(Math.min(asked, limit)));
        return limited;
    }

    private static Optional<Integer> number(String key, int least, FlowPlan flow, Map<String, String> parameters) {
        String text = parameters
                .getOrDefault(key, flow.parameters().getOrDefault(key, ""))
                .strip();
        if (text.isEmpty()) {
            return Optional.empty();
        }
        if (!text.matches("[0-9]{1,9}") || Integer.parseInt(text) < least) {
            throw new IllegalArgumentException(
                    "the parameter %s must be a whole number from %d up, but is '%s'".formatted(key, least, text));
        }
        return Optional.of(Integer.parseInt(text));
    }
}
