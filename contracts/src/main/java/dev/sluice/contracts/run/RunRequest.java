package dev.sluice.contracts.run;

import dev.sluice.contracts.access.InProject;
import dev.sluice.flow.plan.Deadline;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Overlap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a run of a project's current version. What is left out comes from the flow's file, or else the default.
 *
 * @param nodeProperties properties for single jobs or embedded flows, by path
 * @param disabled paths of jobs or embedded flows to skip
 * @param date its logical date; by default the present moment
 * @param maxActiveRuns how many runs of the flow may be under way before the overlap queues or refuses this one
 * @param deadlines besides those in the flow's file
 * @param confined whether to keep it from the server's own OS user. The server sets this for all who are no admins.
 */
public record RunRequest(
        String project,
        String flow,
        @Nullable String label,
        @Nullable Map<String, String> parameters,
        @Nullable Map<String, Map<String, String>> nodeProperties,
        @Nullable List<String> disabled,
        @Nullable FailureAction failureAction,
        @Nullable Overlap overlap,
        @Nullable Notifications notifications,
        @Nullable String date,
        @Nullable Integer maxActiveRuns,
        @Nullable List<Deadline> deadlines,
        boolean confined)
        implements InProject {

    public static RunRequest of(String project, String flow) {
        return new RunRequest(project, flow, null, null, null, null, null, null, null, null, null, null, false);
    }

    public RunRequest asConfined() {
        return new RunRequest(
                project,
                flow,
                label,
                parameters,
                nodeProperties,
                disabled,
                failureAction,
                overlap,
                notifications,
                date,
                maxActiveRuns,
                deadlines,
                true);
    }

    public RunRequest withDeadlines(List<Deadline> others) {
        return new RunRequest(
                project,
                flow,
                label,
                parameters,
                nodeProperties,
                disabled,
                failureAction,
                overlap,
                notifications,
                date,
                maxActiveRuns,
                others,
                confined);
    }
}
