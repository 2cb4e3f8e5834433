package dev.sluice.scheduler.overview;

import dev.sluice.contracts.overview.SearchHit;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.platform.access.Reach;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.VersionId;
import dev.sluice.scheduler.rows.Rows;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Searches the names of projects and of their current flows. A plan is read once, for the names alone. */
@Component
final class NameSearch {
    private static final String CURRENT =
            "project left join plan on (project_id, plan.version) = (id, project.version)";

    private final Rows rows;
    private final Catalog catalog;

    NameSearch(Rows rows, Catalog catalog) {
        this.rows = rows;
        this.catalog = catalog;
    }

    /** A name that is the last word comes first, then one that starts with it, then one that holds it. */
    List<SearchHit> find(Reach reach, String text, int limit) {
        String[] words = StringUtils.split(StringUtils.normalizeSpace(text), " /");
        if (words.length == 0) {
            return List.of();
        }
        String visible = "not deleted and " + reach.condition("id");
        String unread = "select project_id, plan.version from %s where %s and project_id is not null and flows is null";
        rows.list(VersionId.class, unread.formatted(CURRENT, visible)).forEach(this::noteFlows);
        return rows.list(SearchHit.class, """
                select name as project, flow
                from %s, unnest(array[null::text] || flows) flow, lower(coalesce(flow, name)) own, lower(?) last
                where %s and not exists (
                    select from unnest(?::text[]) word where strpos(lower(concat(name, '/', flow)), lower(word)) = 0)
                order by own <> last, strpos(own, last) <> 1, strpos(own, last) = 0, length(own), name, flow nulls first
                limit ?
                """.formatted(CURRENT, visible), words[words.length - 1], words, limit);
    }

    private void noteFlows(VersionId id) {
        List<String> flows = catalog.version(id).plan().flows().values().stream()
                .filter(flow -> !flow.inline())
                .map(FlowPlan::id)
                .toList();
        rows.update(
                "update plan set flows = array(select json_array_elements_text(?::json)) where project_id = ? and version = ?",
                rows.toJson(flows),
                id.projectId(),
                id.version());
    }
}
