package dev.sluice.contracts.wait;

import dev.sluice.flow.plan.StartAfter;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What links a flow to others, in their projects' current versions.
 *
 * @param upstream the flows that it waits for, or is started by
 * @param downstream those that wait for it, or that it starts
 * @param hiddenDownstream how many more of those are in projects that the caller may not read
 */
public record FlowDependencies(List<FlowDependency> upstream, List<FlowDependency> downstream, int hiddenDownstream) {
    /**
     * @param project the other flow's
     * @param job the path of the wait, in the downstream flow; null for a start
     * @param startsOn null for a wait
     * @param problem why it cannot work as things stand
     */
    public record FlowDependency(
            String project,
            String flow,
            @Nullable String job,
            StartAfter.@Nullable On startsOn,
            @Nullable String problem,
            @Nullable FlowStart lastStart) {}

    /**
     * What came of the end of one upstream run.
     *
     * @param run the run that it started
     * @param refusal why there is none; with neither, it is about to start
     */
    public record FlowStart(
            long afterRun,
            Instant at,
            @Nullable Long run,
            @Nullable String refusal) {}
}
