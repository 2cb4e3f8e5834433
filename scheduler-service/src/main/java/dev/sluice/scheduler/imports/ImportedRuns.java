package dev.sluice.scheduler.imports;

import static java.util.stream.Collectors.toSet;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.imports.ImportedRun;
import dev.sluice.scheduler.access.Owners;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.catalog.Version;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.loop.SchedulerSettings;
import dev.sluice.scheduler.loop.Write;
import dev.sluice.scheduler.rows.Rows;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Stores runs that have ended elsewhere. They go through the loop only to be numbered. No duty sees them and their
 * events get no position, so they are not published, and raise no alert and start no other flow.
 */
@Component
final class ImportedRuns {
    private static final Write KNOWN = Write.insertInto("imported_run", "");

    private record Execution(long projectId, long execution) {}

    private final Rows rows;
    private final RunLoop loop;
    private final Catalog catalog;
    private final Owners owners;
    private final ZoneId zone;

    ImportedRuns(Rows rows, RunLoop loop, Catalog catalog, Owners owners, SchedulerSettings settings) {
        this.rows = rows;
        this.loop = loop;
        this.catalog = catalog;
        this.owners = owners;
        this.zone = settings.server().zone();
    }

    List<Long> executionsOf(Project project) {
        return rows
                .list(Execution.class, "select * from imported_run where project_id = ? order by 2", project.id())
                .stream()
                .map(Execution::execution)
                .toList();
    }

    /** @return the executions that were new */
    List<Long> add(Project project, String source, List<ImportedRun> runs) {
        Version version = catalog.currentVersion(project);
        Set<String> admins = adminsAmong(runs);
        List<PastRun> checked = runs.stream()
                .map(run -> new PastRun(project, version, source, run, admins.contains(run.submittedBy()), zone))
                .toList();
        return loop.call((term, now) -> {
            var known = new HashSet<>(executionsOf(project));
            var added = new ArrayList<Long>();
            for (PastRun run : checked) {
                if (known.add(run.execution())) {
                    // As the key of every row, so that a repeat within one batch replaces them all.
                    var key = new Execution(project.id(), run.execution());
                    term.write(KNOWN, key, key);
                    run.write(term, key);
                    added.add(run.execution());
                }
            }
            return () -> added;
        });
    }

    private Set<String> adminsAmong(List<ImportedRun> runs) {
        return runs.stream()
                .map(ImportedRun::submittedBy)
                .distinct()
                .filter(user -> owners.askAbout(user)
                        .filter(it -> it.hasGlobally(Permission.ADMIN))
                        .isPresent())
                .collect(toSet());
    }
}
