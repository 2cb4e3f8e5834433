package dev.sluice.project.secret;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.secret.Sort;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.project.registry.Project;
import dev.sluice.project.registry.Projects;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which other projects may use an entry. They are kept by id, so a new project of an old name gets nothing. */
@Component
class Shares {

    private final JdbcClient sql;
    private final Projects projects;
    private final AccessCheck access;

    Shares(JdbcClient sql, Projects projects, AccessCheck access) {
        this.sql = sql;
        this.projects = projects;
        this.access = access;
    }

    /** A change locks every project that it concerns, so changes take turns. Call this before locking any. */
    void awaitTurn() {
        sql.sql("select pg_advisory_xact_lock('entry'::regclass::int, 0)")
                .query()
                .singleColumn();
    }

    Set<Long> of(long entry) {
        return sql.sql("select project_id from entry_share where entry_id = ?")
                .param(entry)
                .query((row, index) -> row.getLong(1))
                .set();
    }

    /** Notes that the scheduler has to hear of these projects. Their entities may have been read without a lock. */
    void revise(Set<Long> projectIds) {
        sql.sql("update project set revision = revision + 1 where id = any (?)")
                .param(projectIds.toArray(Long[]::new))
                .update();
    }

    /** The caller needs WRITE in each, or a stranger could plant a value, or a server, under a name that its jobs use. */
    void replace(Project owner, long entry, Sort sort, String name, List<String> projectNames) {
        Set<Long> before = of(entry);
        var after = new HashSet<Long>();
        for (String projectName : projectNames) {
            Project project = projects.named(projectName.strip());
            if (project.id() != owner.id() && after.add(project.id())) {
                access.require(
                        Permission.WRITE,
                        project.name(),
                        "Nothing was stored, because another project's jobs would use this %s.".formatted(sort.noun()));
                if (!before.contains(project.id())) {
                    add(entry, sort, name, project);
                }
            }
        }
        sql.sql("delete from entry_share where entry_id = ? and project_id <> all (?)")
                .params(entry, after.toArray(Long[]::new))
                .update();
    }

    private void add(long entry, Sort sort, String name, Project project) {
        int added = sql.sql("""
                insert into entry_share select :entry, :project
                where not exists (select from entry_share s join entry e on e.id = s.entry_id
                    where s.project_id = :project and e.sort = :sort and e.name = :name)""")
                .param("entry", entry)
                .param("project", project.id())
                .param("sort", sort.name())
                .param("name", name)
                .update();
        if (added == 0) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "Another project already shares a %s '%s' with '%s'. End that share, or choose another name."
                            .formatted(sort.noun(), name, project.name()));
        }
    }

    /** A project's secrets go with it, but not while the jobs of others rest on them. */
    @EventListener
    void dropWithProject(Projects.Deleting event) {
        sql.sql("""
                select lower(e.sort), e.name, p.name
                from entry e join entry_share s on s.entry_id = e.id join project p on p.id = s.project_id
                where e.project_id = ? order by e.id, p.id limit 1""")
                .param(event.projectId())
                .query((row, index) -> "The project shares the %s '%s' with '%s'. End its shares before deleting it."
                        .formatted(row.getString(1), row.getString(2), row.getString(3)))
                .optional()
                .ifPresent(why -> {
                    throw new ApiException(ErrorCode.CONFLICT, why);
                });
        sql.sql("delete from entry where project_id = ?")
                .param(event.projectId())
                .update();
        sql.sql("delete from entry_share where project_id = ?")
                .param(event.projectId())
                .update();
    }
}
