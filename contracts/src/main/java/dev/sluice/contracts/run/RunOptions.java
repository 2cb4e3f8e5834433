package dev.sluice.contracts.run;

import dev.sluice.flow.plan.Deadline;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Overlap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of a {@link RunRequest}, with every gap filled.
 *
 * @param maxActiveRuns null leaves it to the overlap: one for QUEUE and SKIP, and otherwise no limit
 * @param deadlines besides those in the flow's file
 * @param confined whether someone who is no admin had a say in what the run does
 */
public record RunOptions(
        Map<String, String> parameters,
        Map<String, Map<String, String>> nodeProperties,
        List<String> disabled,
        FailureAction failureAction,
        Overlap overlap,
        Notifications notifications,
        @Nullable Integer maxActiveRuns,
        List<Deadline> deadlines,
        boolean confined) {

    public RunOptions asConfined() {
        return new RunOptions(
                parameters,
                nodeProperties,
                disabled,
                failureAction,
                overlap,
                notifications,
                maxActiveRuns,
                deadlines,
                true);
    }

    public RunOptions withParameters(Map<String, String> others) {
        return new RunOptions(
                others,
                nodeProperties,
                disabled,
                failureAction,
                overlap,
                notifications,
                maxActiveRuns,
                deadlines,
                confined);
    }
}
