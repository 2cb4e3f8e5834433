package dev.sluice.project.owner;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.OwnedJob;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.paging.Paging;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/** An index of the nodes that name an owner, so that a search reads no plan. */
@Component
public class OwnedJobs {
    private final JdbcTemplate sql;

    OwnedJobs(JdbcTemplate sql) {
        this.sql = sql;
    }

    public void index(long content, ProjectPlan plan) {
        List<NodePlan> owned = plan.nodes().stream()
                .filter(node -> node.rules().owner() != null)
                .toList();
        sql.batchUpdate(
                "insert into owned_job (content_id, owner, name, type, file, line) values (?, ?, ?, ?, ?, ?)",
                owned.stream()
                        .map(node -> new Object[] {
                            content, node.rules().owner(), node.name(), node.type(), node.file(), node.line()
                        })
                        .toList());
    }

    Page<OwnedJob> find(String owner, Reach reach, long after, Paging paging) {
        List<Map.Entry<Long, OwnedJob>> found = sql.query(
                """
                select job.*, project.name as project
                from project
                join project_version version on version.project_id = project.id and version.number = current_version
                join owned_job job on job.content_id = version.content_id
                where not deleted and strpos(lower(owner), lower(?)) > 0 and job.id > ? and\s""" + reach.condition("project.id") + " order by job.id limit ?",
                (row, number) -> Map.entry(
                        row.getLong("id"),
                        new OwnedJob(
                                row.getString("project"),
                                row.getString("owner"),
                                row.getString("name"),
                                row.getString("type"),
                                row.getString("file"),
                                row.getInt("line"))),
                owner.strip(),
                after,
                paging.rows());
        return paging.page(found, Map.Entry::getValue, Map.Entry::getKey);
    }
}
