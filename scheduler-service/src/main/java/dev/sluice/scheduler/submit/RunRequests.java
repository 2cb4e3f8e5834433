package dev.sluice.scheduler.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.Notifications;
import dev.sluice.contracts.run.Origin;
import dev.sluice.contracts.run.ResumeRequest;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.admission.Policy;
import dev.sluice.flow.parameter.ParameterException;
import dev.sluice.flow.parameter.Parameters;
import dev.sluice.flow.plan.Deadline;
import dev.sluice.flow.plan.FailureAction;
import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.Overlap;
import dev.sluice.flow.timetable.RunDates;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.catalog.Version;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.loop.Submission;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Refuses what is wrong with a request and fills in what it leaves out, so that the loop has only to admit it. */
@Component
public final class RunRequests {
    private static final Duration LONGEST_DEADLINE = Duration.ofDays(3_650);

    private final Catalog catalog;
    private final Confinement confinement;
    private final DataSize parametersLimit;

    RunRequests(
            Catalog catalog,
            Confinement confinement,
            @Value("${sluice.limits.parameters-size:1MB}") DataSize parametersLimit) {
        this.catalog = catalog;
        this.confinement = confinement;
        this.parametersLimit = parametersLimit;
    }

    /** The date that the request itself names plays no part here. */
    public Submission check(Project project, RunRequest request, String user, Origin origin, RunDates dates) {
        checkUnlocked(project, request.flow());
        Version version = catalog.currentVersion(project);
        Graph graph = version.graph(request.flow());
        RunOptions options = options(request, graph);
        Integer jobThreads = project.jobThreads();
        if (jobThreads != null) {
            options = options.withParameters(Policy.withMostJobs(jobThreads, graph.flow(), options.parameters()));
        }
        confinement.check(project, version.id().version(), request.confined());
        String label = Labels.of(request, graph.flow(), options.parameters(), origin, dates);
        return new Submission(project.name(), version.id(), request.flow(), label, options, origin, dates, user, null);
    }

    /** For a request that is kept for later, when its flow may no longer be locked. */
    public void checkTemplate(Project project, RunRequest request) {
        Version version = catalog.currentVersion(project);
        Labels.checkLength(request.label());
        options(request, version.graph(request.flow()));
        confinement.check(project, version.id().version(), request.confined());
    }

    /** The request's options, then the file's, then the defaults. */
    public RunOptions options(RunRequest request, Graph graph) {
        FlowRules file = graph.flow().rules();
        var options = new RunOptions(
                requireNonNullElse(request.parameters(), Map.of()),
                requireNonNullElse(request.nodeProperties(), Map.of()),
                requireNonNullElse(request.disabled(), List.of()),
                requireNonNullElse(
                        request.failureAction(),
                        requireNonNullElse(graph.flow().failureAction(), FailureAction.FINISH_CURRENT)),
                requireNonNullElse(request.overlap(), requireNonNullElse(file.overlap(), Overlap.QUEUE)),
                requireNonNullElse(request.notifications(), Notifications.DEFAULT),
                request.maxActiveRuns() == null ? file.maxActiveRuns() : request.maxActiveRuns(),
                requireNonNullElse(request.deadlines(), List.of()),
                request.confined());
        checkParameters(options, graph);
        options.deadlines().forEach(RunRequests::checkDeadline);
        options.disabled().forEach(path -> nodeAt(graph, path));
        options.nodeProperties().keySet().forEach(path -> nodeAt(graph, path));
        for (Deadline deadline : options.deadlines()) {
            if (deadline.job() != null) {
                nodeAt(graph, deadline.job());
            }
        }
        return options;
    }

    /** The ended run as it is to enter again. */
    public RunRow resumed(RunRow run, ResumeRequest request, boolean byAdmin, Instant now) {
        Project project = projectOf(run);
        checkUnlocked(project, run.flow());
        Version version = request.newestVersion() ? catalog.currentVersion(project) : catalog.version(run.versionId());
        var parameters = new LinkedHashMap<>(run.options().parameters());
        parameters.putAll(requireNonNullElse(request.parameters(), Map.of()));
        RunOptions options = run.options().withParameters(parameters);
        if (!byAdmin && !options.equals(run.options())) {
            options = options.asConfined();
        }
        checkParameters(options, version.graph(run.flow()));
        confinement.check(project, version.id().version(), options.confined());
        return run.resumed(version.id().version(), options, now);
    }

    /** A request for a new run with this one's options. */
    public RunRequest sameAs(RunRow run) {
        RunOptions options = run.options();
        return new RunRequest(
                projectOf(run).name(),
                run.flow(),
                run.label(),
                options.parameters(),
                options.nodeProperties(),
                options.disabled(),
                options.failureAction(),
                options.overlap(),
                options.notifications(),
                null,
                options.maxActiveRuns(),
                options.deadlines(),
                options.confined());
    }

    private Project projectOf(RunRow run) {
        Project project = catalog.project(run.project());
        if (project.id() != run.projectId()) {
            throw new ApiException(
                    ErrorCode.PROJECT_NOT_FOUND, "The project of run %d has been deleted.".formatted(run.id()));
        }
        return project;
    }

    private static void checkUnlocked(Project project, String flow) {
        String message = project.locks().get(flow);
        if (message != null) {
            throw new ApiException(
                    ErrorCode.FLOW_LOCKED,
                    "Flow %s for project %s is locked. %s"
                            .formatted(flow, project.name(), message)
                            .strip());
        }
    }

    public static Node nodeAt(Graph graph, String path) {
        return graph.find(path)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.JOB_NOT_FOUND,
                        "Flow %s has no job '%s'. One inside an embedded flow is written as flow:job."
                                .formatted(graph.flow().id(), path)));
    }

    private static void checkDeadline(Deadline deadline) {
        if (deadline.after().isNegative() || deadline.after().compareTo(LONGEST_DEADLINE) > 0) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "A deadline's 'after' must be from zero to ten years, but is %s.".formatted(deadline.after()));
        }
        if (!deadline.alert() && !deadline.kill()) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "A deadline has no effect unless 'alert' or 'kill' is true.");
        }
    }

    private void checkParameters(RunOptions options, Graph graph) {
        long size = sizeOf(options.parameters());
        for (Map<String, String> ofNode : options.nodeProperties().values()) {
            size += sizeOf(ofNode);
        }
        if (size > parametersLimit.toBytes()) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE,
                    "The parameters take %d bytes, over the limit of %d (sluice.limits.parameters-size)."
                            .formatted(size, parametersLimit.toBytes()));
        }
        try {
            Parameters.check(graph.flow().rules().params(), options.parameters());
            Policy.of(options.overlap(), options.maxActiveRuns(), graph.flow(), options.parameters());
        } catch (ParameterException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, e.getMessage());
        } catch (IllegalArgumentException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "The run cannot start: " + e.getMessage() + ".");
        }
    }

    private static long sizeOf(Map<String, String> values) {
        long size = 0;
        for (var entry : values.entrySet()) {
            size += (entry.getKey() + entry.getValue()).getBytes(UTF_8).length;
        }
        return size;
    }
}
