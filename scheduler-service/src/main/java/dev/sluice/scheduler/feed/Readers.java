package dev.sluice.scheduler.feed;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.platform.access.ProjectGrants;
import dev.sluice.platform.access.Rights;
import dev.sluice.scheduler.rows.Rows;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Who may see which project's events. It keeps the grants that it reads, so it is made for one round, after that
 * round's events have been read: then a grant covers every later event, and a revocation does too.
 */
public final class Readers {
    private final Rows rows;
    private final Map<Long, ProjectGrants> projects = new HashMap<>();

    public Readers(Rows rows) {
        this.rows = rows;
    }

    public boolean mayRead(Identity user, long project) {
        if (user.hasGlobally(Permission.READ)) {
            return true;
        }
        if (!projects.containsKey(project)) {
            expect(List.of(project));
        }
        ProjectGrants grants = projects.get(project);
        return grants != null && Rights.holds(user, Permission.READ, grants);
    }

    /** Reads in one query what is about to be asked. */
    public void expect(Collection<Long> ids) {
        if (!ids.isEmpty()) {
            Object wanted = ids.toArray(Long[]::new);
            rows.list(ProjectGrants.class, "select id, name, grants from project where id = any (?)", wanted)
                    .forEach(project -> projects.put(project.id(), project));
        }
    }
}
