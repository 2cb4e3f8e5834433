package dev.sluice.cli.imports;

import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.imports.ImportedRun;
import dev.sluice.flow.plan.Graph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A project's last ended runs, oldest first, so that their numbers in Sluice are in the same order. */
final class HistoryImport {
    /** The scheduler stores a request's runs in one turn, which should stay short. */
    private static final int ROWS_IN_A_REQUEST = 500;

    private final Move move;
    private final AzkabanProject theirs;
    private final Upload upload;
    private final Findings findings;
    private final Route route;
    private final List<ImportedRun> unsent = new ArrayList<>();
    private int unsentRows;

    HistoryImport(Move move, AzkabanProject theirs, Upload upload, Findings findings) {
        this.move = move;
        this.theirs = theirs;
        this.upload = upload;
        this.findings = findings;
        this.route = Route.to("/imports/projects/{}/runs", theirs.name());
    }

    void run(List<String> flows, boolean isRepeat) {
        if (move.history() == 0) {
            return;
        }
        var flowsOfNew = new TreeMap<Long, String>();
        for (String flow : flows) {
            theirs.executions(flow).endedAmongLast(move.history()).forEach(id -> flowsOfNew.put(id, flow));
        }
        if (isRepeat && !flowsOfNew.isEmpty()) {
            flowsOfNew.keySet().removeAll(Set.copyOf(move.sluice().server().list(route, Long.class)));
        }
        if (move.dryRun()) {
            findings.changed("run", flowsOfNew.size());
            return;
        }
        Map<String, Graph> graphs = new HashMap<>();
        flowsOfNew.forEach((execution, flow) -> {
            Graph graph = graphs.computeIfAbsent(flow, id -> upload.graph(id).orElseThrow());
            findings.attempt(
                    "Execution %d: ".formatted(execution),
                    () -> theirs.executions(flow).read(execution, graph).ifPresent(this::add));
            if (unsentRows >= ROWS_IN_A_REQUEST) {
                send();
            }
        });
        send();
    }

    private void add(ImportedRun run) {
        unsent.add(run);
        unsentRows += 1 + run.attempts().size();
    }

    private void send() {
        if (!unsent.isEmpty()) {
            findings.changed(
                    "run",
                    move.sluice().server().post(route, unsent, List.class).size());
            unsent.clear();
            unsentRows = 0;
        }
    }
}
