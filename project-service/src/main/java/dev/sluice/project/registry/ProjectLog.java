package dev.sluice.project.registry;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ScheduleChange;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.audit.AuditedCall;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.security.Caller;
import jakarta.persistence.EntityManager;
import java.util.List;
import org.springframework.stereotype.Component;

/** Who did what. An entry is written in the transaction of the change that it tells of. */
@Component
public class ProjectLog {
    private static final String SERVICE = "sluice";

    private final EntityManager entities;

    ProjectLog(EntityManager entities) {
        this.entities = entities;
    }

    /** Notes what the calling user did, which makes them the last to have changed the project. The audit trail gets the same words. */
    public void record(Project project, ProjectEvent.Type type, String message) {
        project.touch(Caller.name());
        entities.persist(new LogEntry(project.id(), Caller.name(), type, message));
        AuditedCall.current().ifPresent(call -> call.concerns(project.id(), project.name()));
        AuditTrail.describe(message);
    }

    /** Notes what the service did by itself. */
    public void recordHousekeeping(long projectId, ProjectEvent.Type type, String message) {
        entities.persist(new LogEntry(projectId, SERVICE, type, message));
    }

    void record(long projectId, ScheduleChange change) {
        entities.persist(new LogEntry(projectId, change.user(), ProjectEvent.Type.SCHEDULE, change.message()));
    }

    Page<ProjectEvent> page(Project project, long before, int skip, Paging paging) {
        Paging.notNegative("skip", skip);
        List<LogEntry> rows = entities.createQuery(
                        "from LogEntry where projectId = :project and id < :before order by id desc", LogEntry.class)
                .setParameter("project", project.id())
                .setParameter("before", before)
                .setFirstResult(skip)
                .setMaxResults(paging.rows())
                .getResultList();
        return paging.page(rows, LogEntry::view, entry -> entry.view().id());
    }
}
