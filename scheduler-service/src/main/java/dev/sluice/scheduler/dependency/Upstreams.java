package dev.sluice.scheduler.dependency;

import dev.sluice.contracts.access.Permission;
import dev.sluice.flow.plan.FlowName;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.access.Verdict;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import org.springframework.stereotype.Component;

/** Finds the flow that another names, as far as a user may know of it. Safe on the loop's thread. */
@Component
final class Upstreams {
    sealed interface Upstream {}

    record Found(Project project) implements Upstream {}

    /** @param why a clause */
    record Missing(String why) implements Upstream {}

    /** The gateway has yet to say who the user is. */
    record Undecided() implements Upstream {}

    private final Catalog catalog;
    private final Owners owners;

    Upstreams(Catalog catalog, Owners owners) {
        this.catalog = catalog;
        this.owners = owners;
    }

    Upstream find(FlowName name, long ownProject, String user) {
        String named = name.project();
        Project project = (named == null ? catalog.findProject(ownProject) : catalog.findProject(named)).orElse(null);
        Verdict mayRead = project == null
                ? Verdict.NO
                : project.id() == ownProject ? Verdict.YES : owners.judge(user, Permission.READ, project);
        if (mayRead == Verdict.UNKNOWN) {
            return new Undecided();
        }
        if (project == null || mayRead == Verdict.NO) {
            return new Missing(
                    named == null
                            ? "the project has been deleted"
                            : "there is no project '%s' in which user '%s' has READ".formatted(named, user));
        }
        boolean exists = project.version() != null
                && catalog.currentVersion(project).plan().flow(name.flow()).isPresent();
        return exists
                ? new Found(project)
                : new Missing("project '%s' has no flow '%s'".formatted(project.name(), name.flow()));
    }

    boolean mayRead(String user, String project) {
        return catalog.findProject(project)
                .filter(found -> owners.judge(user, Permission.READ, found) == Verdict.YES)
                .isPresent();
    }
}
