package dev.sluice.scheduler.imports;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.imports.ImportedRun;
import dev.sluice.contracts.imports.ImportedRun.Attempt;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.catalog.Version;
import dev.sluice.scheduler.history.AttemptRow;
import dev.sluice.scheduler.history.EventRow;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.loop.Submission;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a run that has ended in Azkaban, laid over its flow as that is now. A job that the flow has lost since is
 * only in the journal, and one that it has gained is shown as skipped.
 */
final class PastRun {
    private static final Write RUN = Write.insertInto("run", "");
    private static final Write ATTEMPT = Write.insertInto("attempt", "");
    private static final Write EVENT = Write.insertInto("run_event", "");

    /** Those that the calendar of every zone and of PostgreSQL can hold. */
    private static final Instant LAST_TIME = Instant.parse("9999-01-01T00:00:00Z");

    /** @param node empty for the run itself */
    private record Line(
            Instant at,
            String node,
            int attempt,
            Status status,
            @Nullable String reason) {}

    private final ImportedRun run;
    private final Graph graph;
    private final String source;
    private final Submission submission;

    /** @throws ApiException if it cannot be stored */
    PastRun(Project project, Version version, String source, ImportedRun run, boolean byAdmin, ZoneId zone) {
        this.run = run;
        this.graph = version.graph(run.request().flow());
        this.source = source;
        check(run.status(), run.submittedAt(), run.startedAt(), run.endedAt());
        run.attempts().forEach(it -> check(it.status(), it.startedAt(), it.endedAt()));
        this.submission = new Submission(
                project.name(),
                version.id(),
                run.request().flow(),
                "Azkaban execution " + run.execution(),
                options(run.request(), byAdmin),
                Origin.MANUAL,
                RunDates.of(run.submittedAt(), run.submittedAt(), zone),
                run.submittedBy(),
                null);
    }

    long execution() {
        return run.execution();
    }

    void write(Term term, Object key) {
        RunRow row = submission
                .toRow(term.takeRunNumber(), List.of(), run.submittedAt())
                .with(ended(0, run.status(), run.startedAt(), run.endedAt(), failure()), Map.of(), run.endedAt());
        term.write(RUN, key, row);
        for (Attempt it : run.attempts()) {
            graph.find(it.job()).filter(node -> !node.isRoot()).ifPresent(node -> {
                String remark = node.isFlow() || !hasRun(it) ? null : "it ran in Azkaban, which has its log";
                write(term, key, row, it.job(), ended(it.number(), it.status(), it.startedAt(), it.endedAt(), remark));
            });
        }
        Set<String> known = run.attempts().stream().map(Attempt::job).collect(toSet());
        NodeState absent = ended(0, Status.SKIPPED, null, run.endedAt(), "it was not part of this run in Azkaban");
        for (Node node : graph.nodes()) {
            if (!node.isRoot() && !known.contains(node.path())) {
                write(term, key, row, node.path(), absent);
            }
        }
        var last = EventRow.Position.START;
        for (Line line : journal()) {
            var event = EventRow.of(row.id(), last, line.at, line.node, line.attempt, line.status, line.reason);
            term.write(EVENT, List.of(key, event.number()), event);
            last = event.position();
        }
    }

    private static void write(Term term, Object key, RunRow row, String job, NodeState state) {
        Instant at = requireNonNullElse(state.endedAt(), row.updatedAt());
        term.write(
                ATTEMPT,
                List.of(key, job, state.attempt()),
                AttemptRow.of(row, job, state, AttemptRow.Sending.NONE, at));
    }

    private List<Line> journal() {
        var lines = new ArrayList<Line>();
        for (Attempt it : run.attempts()) {
            if (it.startedAt() != null && hasRun(it)) {
                lines.add(new Line(it.startedAt(), it.job(), it.number(), Status.RUNNING, null));
            }
            lines.add(new Line(it.endedAt(), it.job(), it.number(), it.status(), null));
        }
        lines.sort(Comparator.comparing(Line::at));
        String where = "in Azkaban, which has its logs at %s/executor?execid=%d".formatted(source, run.execution());
        lines.add(0, new Line(requireNonNullElse(run.startedAt(), run.submittedAt()), "", 0, Status.RUNNING, where));
        lines.add(new Line(run.endedAt(), "", 0, run.status(), failure()));
        return lines;
    }

    private static boolean hasRun(Attempt attempt) {
        return attempt.status() != Status.SKIPPED && attempt.status() != Status.CANCELLED;
    }

    private @Nullable String failure() {
        return run.status().isBad() ? "it ended so in Azkaban, as execution " + run.execution() : null;
    }

    /** They are kept for a rerun, so what names a job that is gone is left out, and a user's say confines it. */
    private RunOptions options(RunRequest request, boolean byAdmin) {
        Map<String, String> parameters = requireNonNullElse(request.parameters(), Map.of());
        var byNode = new TreeMap<>(requireNonNullElse(request.nodeProperties(), Map.of()));
        byNode.keySet().removeIf(path -> graph.find(path).isEmpty());
        return new RunOptions(
                parameters,
                byNode,
                requireNonNullElse(request.disabled(), List.<String>of()).stream()
                        .filter(path -> graph.find(path).isPresent())
                        .toList(),
                requireNonNullElse(request.failureAction(), FailureAction.FINISH_CURRENT),
                requireNonNullElse(request.overlap(), Overlap.SKIP),
                requireNonNullElse(request.notifications(), Notifications.DEFAULT),
                null,
                List.of(),
                !byAdmin && !(parameters.isEmpty() && byNode.isEmpty()));
    }

    private void check(Status status, @Nullable Instant... times) {
        if (!status.isFinal()) {
            throw refusal("has the status %s. Import it once it has ended".formatted(status));
        }
        for (Instant time : times) {
            if (time != null && (time.isBefore(Instant.EPOCH) || time.isAfter(LAST_TIME))) {
                throw refusal("has the time %s, which is not between 1970 and 9999".formatted(time));
            }
        }
    }

    private ApiException refusal(String fault) {
        return new ApiException(ErrorCode.INVALID_REQUEST, "Execution %d %s.".formatted(run.execution(), fault));
    }

    private static NodeState ended(
            int attempt, Status status, @Nullable Instant startedAt, Instant endedAt, @Nullable String why) {
        Instant start = requireNonNullElse(startedAt, endedAt);
        return new NodeState(attempt, status, null, null, start, endedAt, null, why, Map.of(), null, null);
    }
}
