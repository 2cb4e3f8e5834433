package dev.sluice.scheduler.capacity;

import dev.sluice.flow.admission.Demand;
import dev.sluice.flow.admission.Shortage;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.project.Problem;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.loop.RunLoop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Tells the author of an upload what its jobs would wait for in vain. */
@Component
public final class CapacityWarnings {
    private static final int MOST_WARNINGS = 100;

    private final Catalog catalog;
    private final RunLoop loop;

    CapacityWarnings(Catalog catalog, RunLoop loop) {
        this.catalog = catalog;
        this.loop = loop;
    }

    /** Each shortage once, at the first job that would meet it. */
    public List<Problem> of(long projectId) {
        Map<Demand, NodePlan> firstJobs = new LinkedHashMap<>();
        catalog.findProject(projectId)
                .filter(project -> project.version() != null)
                .ifPresent(project -> catalog.currentVersion(project).plan().nodes().stream()
                        .filter(node -> node.flow() == null)
                        .forEach(job -> firstJobs.putIfAbsent(Demand.of(job.rules()), job)));
        return loop.call((term, now) -> () -> {
            Map<Shortage, Problem> warnings = new LinkedHashMap<>();
            firstJobs.forEach((demand, job) -> term.capacity()
                    .shortagesOf(demand, projectId)
                    .forEach(shortage -> warnings.putIfAbsent(shortage, warning(job, shortage))));
            return warnings.values().stream().limit(MOST_WARNINGS).toList();
        });
    }

    private static Problem warning(NodePlan job, Shortage shortage) {
        return new Problem(
                Problem.Severity.WARNING,
                job.file(),
                job.line(),
                "job '%s' will wait, because %s".formatted(job.name(), shortage.what()),
                shortage.fix());
    }
}
