package dev.sluice.flow.engine;

import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.timetable.RunDates;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed about a run when it is submitted.
 *
 * @param nodeProperties properties for single nodes, by path
 * @param disabled paths
 */
public record RunSettings(
        long id,
        UUID uuid,
        String label,
        String submittedBy,
        RunKind kind,
        RunDates dates,
        Project project,
        Server server,
        Map<String, String> parameters,
        Map<String, Map<String, String>> nodeProperties,
        Set<String> disabled,
        FailureAction failureAction) {

    /** The project version that the run uses. */
    public record Project(long id, String name, int version, String uploadedBy, Instant uploadedAt) {}

    /**
     * What is the same for all runs of an installation.
     *
     * @param zone in which jobs are told the time
     * @param url at which people reach it, if that is known
     * @param parametersWin whether parameters beat a job's own keys, which in Azkaban they do only if it is set up so
     * @param mostJobs in one run, past which a {@code forEach} fails
     */
    public record Server(ZoneId zone, @Nullable URI url, boolean parametersWin, int mostJobs) {}

    /** Inside a {@code forEach}, a path without an item's number speaks for all items. */
    boolean disables(Node node) {
        return disabled.contains(node.path()) || disabled.contains(node.pathInPlan());
    }
}
