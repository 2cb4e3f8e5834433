package dev.sluice.scheduler.loop;

import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.catalog.ProjectState.JobOverride;
import dev.sluice.contracts.execution.Workspace;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.flow.admission.Admission;
import dev.sluice.flow.admission.FlowId;
import dev.sluice.flow.admission.Home;
import dev.sluice.flow.admission.Job;
import dev.sluice.flow.admission.Policy;
import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.engine.Overrides;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.flow.engine.RunSettings;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.secret.Variables;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Version;
import dev.sluice.scheduler.catalog.VersionId;
import dev.sluice.scheduler.fleet.Fleet;
import dev.sluice.scheduler.history.AttemptRow;
import dev.sluice.scheduler.history.EventRow;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.secret.ProjectValues;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Brings runs from their rows to life, and knows those that are alive. */
final class LiveRuns implements Fleet.Runs {
    private static final int OVERLAPS_NAMED = 30;

    private final Admission admission;
    private final Catalog catalog;
    private final ProjectValues values;
    private final Map<Long, Layer> variables;
    private final RunHistory history;
    private final RunSettings.Server server;
    private final Pasts pasts;
    private final RunRights rights;
    private final Map<Long, LiveRun> runs = new HashMap<>();

    /** By a node's position in the plan. Versions with none are left out. */
    private final Map<VersionId, Map<Integer, Map<String, String>>> overrides = new HashMap<>();

    LiveRuns(
            Admission admission, Catalog catalog, ProjectValues values, RunHistory history, RunSettings.Server server) {
        this.admission = admission;
        this.catalog = catalog;
        this.values = values;
        this.variables = new HashMap<>(values.variables());
        this.history = history;
        this.server = server;
        this.pasts = new Pasts(history, catalog);
        this.rights = new RunRights(catalog);
        catalog.overrides().forEach(this::remember);
    }

    void reloadOverrides(long project) {
        rights.projectChanged(project, runs.values());
        List<Catalog.Overridden> current = catalog.overrides(project);
        overrides.keySet().removeIf(version -> version.projectId() == project);
        current.forEach(this::remember);
        variables.compute(project, (id, old) -> values.variables(id).orElse(null));
    }

    private void remember(Catalog.Overridden version) {
        overrides.put(
                new VersionId(version.projectId(), version.version()),
                version.overrides().stream().collect(toMap(JobOverride::node, JobOverride::properties)));
    }

    /** The run as its rows have it, not yet entered. */
    Run rebuild(RunRow row, List<AttemptRow> attempts) {
        VersionId id = row.versionId();
        Version version = catalog.version(id);
        var project = new RunSettings.Project(
                row.projectId(),
                row.project(),
                row.version(),
                version.upload().uploadedBy(),
                version.upload().uploadedAt());
        var settings = new RunSettings(
                row.id(),
                row.uuid(),
                row.label(),
                row.submittedBy(),
                row.origin().kind(),
                row.dates(),
                project,
                server,
                row.options().parameters(),
                row.options().nodeProperties(),
                Set.copyOf(row.options().disabled()),
                row.options().failureAction());
        Overrides current = node -> Optional.ofNullable(overrides.get(id)).map(nodes -> nodes.get(node.position()));

        var states = new HashMap<String, NodeState>();
        states.put("", row.state());
        attempts.forEach(attempt -> states.put(attempt.node(), attempt.state()));
        return new Run(
                version.graph(row.flow()),
                settings,
                current.withVariables(() -> variables.getOrDefault(id.projectId(), Variables.NONE)),
                states);
    }

    LiveRun enter(RunRow row, Run run, Map<String, Home> homes, EventRow.Position lastEvent, Instant now) {
        Version version = catalog.version(row.versionId());
        var live = new LiveRun(
                row, admission.enter(run, policyOf(row, run), homes, pasts.of(row, run), now), version, lastEvent);
        rights.review(live);
        runs.put(row.id(), live);
        pasts.add(live);
        return live;
    }

    private static Policy policyOf(RunRow row, Run run) {
        RunOptions options = row.options();
        return Policy.of(options.overlap(), options.maxActiveRuns(), run.graph().flow(), options.parameters());
    }

    void checkOverlap(RunRow row, Run run) {
        if (admission.refuses(run, policyOf(row, run))) {
            throw new ApiException(
                    ErrorCode.ALREADY_RUNNING,
                    "Flow %s is already running as run %d. To run it anyway, choose another overlap than SKIP."
                            .formatted(
                                    row.flow(),
                                    admission.unfinishedRuns(FlowId.of(run), 1).get(0)));
        }
    }

    List<Long> unfinishedOf(FlowId flow) {
        return admission.unfinishedRuns(flow, OVERLAPS_NAMED);
    }

    Collection<LiveRun> all() {
        return Collections.unmodifiableCollection(runs.values());
    }

    Optional<LiveRun> find(long id) {
        return Optional.ofNullable(runs.get(id));
    }

    LiveRun get(long id) {
        return Objects.requireNonNull(runs.get(id));
    }

    void remove(long id) {
        pasts.remove(get(id));
        runs.remove(id);
    }

    @Override
    public Workspace workspaceOf(Job job) {
        return get(job.ticket().id()).workspaceOf(job);
    }

    @Override
    public RunAs rightsOf(long run) {
        return find(run).map(rights::of).orElse(RunAs.STRANGER);
    }

    @Override
    public List<Long> succeededAmong(Collection<Long> ended) {
        return history.succeededAmong(ended);
    }
}
