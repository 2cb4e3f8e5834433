package dev.sluice.scheduler.dependency;

import dev.sluice.flow.wait.FlowLink;
import dev.sluice.flow.wait.FlowLinks;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.loop.Duty;
import dev.sluice.scheduler.loop.Term;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Keeps the links between flows in line with the projects' current versions. */
final class Links implements Duty {
    private static final Write LINKS = Write.upsertInto("flow_links", "project_id", "project, links");

    @Component
    record Parts(Catalog catalog, Rows rows) implements Duty.Factory {
        @Override
        public Duty begin(Term term, Instant now) {
            return new Links(term, this);
        }
    }

    private record Row(long projectId, String project, List<FlowLink> links) {}

    private final Term term;
    private final Catalog catalog;
    private final FlowLinks all = new FlowLinks();

    private Links(Term term, Parts parts) {
        this.term = term;
        this.catalog = parts.catalog();
        parts.rows()
                .list(Row.class, "select * from flow_links")
                .forEach(row -> all.put(row.projectId(), row.project(), row.links()));
    }

    FlowLinks all() {
        return all;
    }

    @Override
    public void projectChanged(long id, Instant now) {
        Project project = catalog.findProject(id).orElse(null);
        Row row = project == null || project.version() == null
                ? new Row(id, "", List.of())
                : new Row(
                        id,
                        project.name(),
                        FlowLink.allIn(catalog.currentVersion(project).plan()));
        if (!row.links().equals(all.of(id).stream().map(FlowLinks.Edge::link).toList())) {
            all.put(id, row.project(), row.links());
            term.write(LINKS, id, row);
        }
    }
}
