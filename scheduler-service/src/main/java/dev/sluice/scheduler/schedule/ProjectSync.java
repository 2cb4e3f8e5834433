package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.schedule.ScheduleView.Source;
import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.catalog.Version;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/** Brings a project's schedules in line with its current version and its grants. */
final class ProjectSync {
    private static final Logger log = LoggerFactory.getLogger(ProjectSync.class);
    private static final Write SYNCED = Write.upsertInto("schedule_revision", "project_id", "revision");
    private static final String BEHIND = """
            select id as project_id, project.revision from project left join schedule_revision on project_id = id
            where schedule_revision.revision is distinct from project.revision""";

    private record Revision(long projectId, long revision) {}

    private record Key(String flow, String name) {}

    private final Term term;
    private final Schedules.Parts parts;
    private final OpenSchedules open;
    private final Editing editing;
    private final Ownership ownership;

    /** Deliveries that the last leader stored, but did not live to act on. */
    private final Queue<Revision> inherited;

    /** What was last acted on. A new variable or override leaves that the same, and then costs nothing here. */
    private final Map<Long, Project> synced = new HashMap<>();

    ProjectSync(Term term, Schedules.Parts parts, OpenSchedules open, Editing editing, Ownership ownership) {
        this.term = term;
        this.parts = parts;
        this.open = open;
        this.editing = editing;
        this.inherited = new ArrayDeque<>(parts.rows().list(Revision.class, BEHIND));
        this.ownership = ownership;
    }

    void catchUp(Instant now) {
        while (!inherited.isEmpty()) {
            long project = inherited.remove().projectId();
            try {
                sync(project, now);
            } catch (DataAccessException e) {
                throw e;
            } catch (RuntimeException e) {
                log.error("The schedules of project {} stay as they were", project, e);
            }
        }
    }

    void sync(long projectId, Instant now) {
        // Read first, so that it is never newer than the state that is acted on.
        var revision = parts.rows().find(Revision.class, BEHIND + " and id = ?", projectId);
        if (revision.isEmpty()) {
            return;
        }
        Project project = parts.catalog().findProject(projectId).orElse(null);
        if (project == null) {
            editing.ofProject(projectId).forEach(open::remove);
            synced.remove(projectId);
        } else if (project.version() != null && !project.equals(synced.get(projectId))) {
            Project before = synced.get(projectId);
            if (before != null && project.isLikeButForLocksAndGrants(before)) {
                ownership.reviewThoseIn(project, now);
            } else {
                sync(project, parts.catalog().currentVersion(project), now);
            }
            synced.put(projectId, project);
        }
        term.write(SYNCED, projectId, revision.get());
    }

    private void sync(Project project, Version version, Instant now) {
        Map<Key, Definition> written = writtenIn(project, version, now);
        for (Schedule schedule : editing.ofProject(project.id())) {
            String flow = schedule.stored().flow();
            Definition inFile = written.remove(new Key(flow, schedule.stored().name()));
            Definition definition = schedule.definition();
            if (inFile != null && Objects.equals(inFile.version(), definition.version())) {
                // Someone may have taken it over since this version was uploaded.
                editing.redefine(schedule, inFile.ownedBy(definition.owner()).running(definition.run()), null, now);
            } else if (inFile != null) {
                editing.redefine(schedule, inFile, null, now);
                ownership.claimed(schedule, project, now);
            } else if (version.plan().flow(flow).isEmpty()) {
                editing.redefine(schedule, definition, "the project has no flow '%s'".formatted(flow), now);
            } else if (definition.source() == Source.FILE) {
                open.remove(schedule);
            } else {
                editing.redefine(schedule, definition, whyUnfit(definition.run(), version), now);
            }
        }
        written.forEach(
                (key, definition) -> ownership.claimed(open.create(project, key.name(), definition), project, now));
        ownership.reviewOpenIn(project, now);
    }

    private Map<Key, Definition> writtenIn(Project project, Version version, Instant now) {
        var written = new LinkedHashMap<Key, Definition>();
        String owner = version.upload().uploadedBy();
        for (FlowPlan flow : version.plan().flows().values()) {
            for (FileSchedule schedule : flow.rules().schedules()) {
                RunRequest run = request(project, flow, schedule);
                written.put(
                        new Key(flow.id(), schedule.name()),
                        editing.definition(
                                Source.FILE,
                                owner,
                                run,
                                schedule.timing(),
                                version.id().version(),
                                now));
            }
        }
        return written;
    }

    private static RunRequest request(Project project, FlowPlan flow, FileSchedule schedule) {
        return new RunRequest(
                project.name(),
                flow.id(),
                null,
                schedule.parameters(),
                null,
                schedule.disabled(),
                schedule.failureAction(),
                schedule.overlap(),
                null,
                null,
                null,
                null,
                false);
    }

    /** Options may name a job that is gone, and whoever uploads should hear of that now, not at the due time. */
    private @Nullable String whyUnfit(RunRequest run, Version version) {
        try {
            parts.requests().options(run, version.graph(run.flow()));
            return null;
        } catch (ApiException refusal) {
            return "its options no longer fit the flow. " + StringUtils.stripEnd(refusal.detail(), ".");
        }
    }
}
