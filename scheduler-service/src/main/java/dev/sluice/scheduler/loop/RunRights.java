package dev.sluice.scheduler.loop;

import dev.sluice.contracts.catalog.OsAccess;
import dev.sluice.contracts.run.RunOptions;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.scheduler.catalog.Catalog;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Which OS users the tasks of live runs may run as. */
final class RunRights {

    private final Catalog catalog;
    private final Map<Long, OsAccess> byProject = new HashMap<>();

    RunRights(Catalog catalog) {
        this.catalog = catalog;
    }

    /** A run stays confined when the cause has gone, since its files and outputs may still bear the mark. */
    void review(LiveRun run) {
        if (accessOf(run).confines(run.row().version())) {
            run.confine();
        }
    }

    void projectChanged(long project, Collection<LiveRun> live) {
        byProject.remove(project);
        live.stream().filter(run -> run.row().projectId() == project).forEach(this::review);
    }

    RunAs of(LiveRun run) {
        return new RunAs(run.row().options().confined(), accessOf(run).proxyUsers(), run.mayProxy());
    }

    static boolean namesProxyUser(RunOptions options) {
        return options.parameters().containsKey(RunAs.PROXY_USER)
                || options.nodeProperties().values().stream().anyMatch(keys -> keys.containsKey(RunAs.PROXY_USER));
    }

    private OsAccess accessOf(LiveRun run) {
        return byProject.computeIfAbsent(run.row().projectId(), catalog::osAccess);
    }
}
