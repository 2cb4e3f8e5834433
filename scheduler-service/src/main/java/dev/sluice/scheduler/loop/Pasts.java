package dev.sluice.scheduler.loop;

import static java.util.stream.Collectors.toCollection;

import dev.sluice.flow.admission.FlowId;
import dev.sluice.flow.admission.Past;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.VersionId;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunHistory.Earlier;
import dev.sluice.scheduler.history.RunRow;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds what a run's {@code dependsOnPast} jobs wait for. The previous logical date is that of the latest earlier run of
 * the same schedule or, for a run with none, of the flow. Runs in memory are ahead of their rows, so both are asked.
 */
public final class Pasts {
    private final RunHistory history;
    private final Catalog catalog;
    private final Map<FlowId, NavigableMap<Instant, Set<LiveRun>>> live = new HashMap<>();

    Pasts(RunHistory history, Catalog catalog) {
        this.history = history;
        this.catalog = catalog;
    }

    void add(LiveRun run) {
        live.computeIfAbsent(FlowId.of(run.run()), flow -> new TreeMap<>())
                .computeIfAbsent(run.row().logicalDate(), date -> new HashSet<>())
                .add(run);
    }

    void remove(LiveRun run) {
        live.computeIfPresent(FlowId.of(run.run()), (flow, byDate) -> {
            byDate.computeIfPresent(
                    run.row().logicalDate(), (date, runs) -> runs.remove(run) && runs.isEmpty() ? null : runs);
            return byDate.isEmpty() ? null : byDate;
        });
    }

    /** The paths of the jobs that have {@code dependsOnPast}. */
    public static Set<String> dependentJobs(Graph graph) {
        return graph.nodes().stream()
                .filter(node -> node.plan().rules().dependsOnPast())
                .map(Node::path)
                .collect(toCollection(HashSet::new));
    }

    Past of(RunRow row, Run run) {
        Set<String> owed = dependentJobs(run.graph());
        if (owed.isEmpty()) {
            return Past.NONE;
        }
        var byDate = live.getOrDefault(FlowId.of(run), Collections.emptyNavigableMap());
        Optional<Earlier> alive =
                previousAmong(byDate, row).map(it -> new Earlier(it.logicalDate(), it.version(), null));
        Earlier previous = Stream.concat(alive.stream(), history.previousTo(row).stream())
                .max(Comparator.comparing(Earlier::logicalDate))
                .orElse(null);
        if (previous == null) {
            return Past.NONE;
        }
        Instant date = previous.logicalDate();
        if (previous.version() == null) {
            owed.retainAll(Objects.requireNonNull(previous.awaited()).keySet());
        } else {
            Graph before = catalog.version(new VersionId(row.projectId(), previous.version()))
                    .graph(row.flow());
            owed.removeIf(path -> before.find(path).isEmpty());
        }
        owed.removeAll(history.doneFor(row, date, owed));
        for (LiveRun other : byDate.getOrDefault(date, Set.of())) {
            owed.removeIf(path -> hasTurnedOutWell(other.run(), path));
        }
        return new Past(date, owed);
    }

    private static Optional<RunRow> previousAmong(NavigableMap<Instant, Set<LiveRun>> byDate, RunRow row) {
        for (Set<LiveRun> runs :
                byDate.headMap(row.logicalDate(), false).descendingMap().values()) {
            for (LiveRun run : runs) {
                if (row.scheduleId() == null
                        || row.scheduleId().equals(run.row().scheduleId())) {
                    return Optional.of(run.row());
                }
            }
        }
        return Optional.empty();
    }

    private static boolean hasTurnedOutWell(Run run, String path) {
        return run.graph().find(path).filter(run::hasDone).isPresent();
    }
}
