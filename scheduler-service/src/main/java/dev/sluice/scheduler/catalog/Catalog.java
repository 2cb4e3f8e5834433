package dev.sluice.scheduler.catalog;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.catalog.OsAccess;
import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.platform.cache.RecentlyUsed;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.rows.Rows;
import dev.sluice.scheduler.secret.ProjectValues;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.json.JsonMapper;

/** Projects are read from the database each time, so a change counts at once. Versions never change, and are cached. */
@Component
public final class Catalog {
    private static final int CACHED_NODES = 300_000;

    /** The job overrides of one version. They stay with it, so that an upload does not change a live run. */
    public record Overridden(long projectId, int version, List<ProjectState.JobOverride> overrides) {}

    private final Rows rows;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final JsonMapper json;
    private final ProjectValues values;
    private final RecentlyUsed<VersionId, Version> versions =
            new RecentlyUsed<>(CACHED_NODES, version -> version.size() + 10, Duration.ofHours(25));

    Catalog(Rows rows, JdbcClient jdbc, TransactionTemplate transaction, JsonMapper json, ProjectValues values) {
        this.values = values;
        this.rows = rows;
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.json = json;
    }

    public Project project(String name) {
        return findProject(name)
                .orElseThrow(() ->
                        new ApiException(ErrorCode.PROJECT_NOT_FOUND, "There is no project '%s'.".formatted(name)));
    }

    public Optional<Project> findProject(String name) {
        // A name that was freed and taken again is here twice until the deletion has been delivered.
        return rows.find(
                Project.class,
                "select * from project where lower(name) = lower(?) and not deleted order by id desc limit 1",
                name);
    }

    /** Empty once it has been deleted. */
    public Optional<Project> findProject(long id) {
        return rows.find(Project.class, "select * from project where id = ? and not deleted", id);
    }

    /** By id, without those that have been deleted. */
    public Map<Long, Project> projects(Collection<Long> ids) {
        Object wanted = ids.toArray(Long[]::new);
        return rows.list(Project.class, "select * from project where id = any (?) and not deleted", wanted).stream()
                .collect(Collectors.toMap(Project::id, project -> project));
    }

    /** Also of a deleted project, whose runs go on. */
    public OsAccess osAccess(long project) {
        return rows.find(Project.class, "select * from project where id = ?", project)
                .map(Project::osAccess)
                .orElse(OsAccess.NONE);
    }

    public Version currentVersion(Project project) {
        Integer current = project.version();
        if (current == null) {
            throw new ApiException(
                    ErrorCode.FLOW_NOT_FOUND,
                    "Project '%s' has no flows yet. Upload an archive first.".formatted(project.name()));
        }
        return version(new VersionId(project.id(), current));
    }

    public Version version(VersionId id) {
        return versions.get(id, this::load);
    }

    private Version load(VersionId id) {
        String which = " where project_id = ? and version = ?";
        var upload = rows.find(
                        Version.Upload.class, "select * from project_version" + which, id.projectId(), id.version())
                .orElseThrow();
        String plan = jdbc.sql("select plan from plan" + which)
                .params(id.projectId(), id.version())
                .query(String.class)
                .single();
        return new Version(upload, json.readValue(plan, ProjectPlan.class));
    }

    public List<Overridden> overrides() {
        return rows.list(Overridden.class, "select * from project_version where overrides <> '[]'");
    }

    public List<Overridden> overrides(long project) {
        return rows.list(
                Overridden.class, "select * from project_version where project_id = ? and overrides <> '[]'", project);
    }

    /** The current version and those of all kept runs. */
    public List<Integer> versionsInUse(long project) {
        return jdbc.sql("""
                        select version from run where project_id = ?
                        union select version from project where id = ? and not deleted and version is not null
                        """)
                .params(project, project)
                .query((row, number) -> row.getInt(1))
                .list();
    }

    public void storePlan(VersionId id, String planAsJson) {
        rows.update(
                "insert into plan values (?, ?, ?) on conflict do nothing", id.projectId(), id.version(), planAsJson);
    }

    /** A state that is older than the stored one is dropped. */
    public void store(ProjectState state) {
        ProjectState.Version current = state.current();
        // A run that is under way has its own graph, and others' versions are seldom asked for again.
        versions.forget(id -> id.projectId() == state.id()
                && (state.deleted() || current == null || id.version() < current.number()));
        transaction.executeWithoutResult(status -> {
            int stored = rows.update(
                    """
                    insert into project (id, revision, name, deleted, version, locks, grants, os_access)
                    values (?, ?, ?, ?, ?, ?::json, ?::jsonb, ?::json)
                    on conflict (id) do update
                    set (revision, name, deleted, version, locks, grants, os_access)
                        = (excluded.revision, excluded.name, excluded.deleted, excluded.version, excluded.locks,
                           excluded.grants, excluded.os_access)
                    where project.revision < excluded.revision
                    """,
                    state.id(),
                    state.revision(),
                    state.name(),
                    state.deleted(),
                    current == null ? null : current.number(),
                    rows.toJson(state.locks()),
                    // Nobody could take a grant away once its project is gone.
                    rows.toJson(state.deleted() || state.grants() == null ? List.of() : state.grants()),
                    rows.toJson(state.osAccess()));
            if (stored > 0) {
                values.store(state.id(), state.values());
            }
            if (stored > 0 && current != null) {
                rows.update(
                        """
                        insert into project_version values (?, ?, ?, ?, ?, ?::jsonb)
                        on conflict (project_id, version) do update set overrides = excluded.overrides
                        """,
                        state.id(),
                        current.number(),
                        current.digest(),
                        current.uploadedBy(),
                        current.uploadedAt().atOffset(ZoneOffset.UTC),
                        rows.toJson(state.overrides()));
            }
        });
    }
}
