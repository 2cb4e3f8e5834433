package dev.sluice.cli.runs;

import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.cli.terminal.Spelling;
import dev.sluice.contracts.run.AttemptView;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls about one run. */
record RemoteRun(Server server, long id) {

    RunView view() {
        return server.get(Route.to("/runs/{}", id), RunView.class);
    }

    List<NodeView> nodes() {
        return server.list(route("nodes"), NodeView.class);
    }

    RunView act(String action, Object body) {
        return server.post(route(action), body, RunView.class);
    }

    Route route(String part) {
        return Route.to("/runs/{}/{}", id, part);
    }

    /** @param attempt null for the latest that has a log */
    Route log(String job, @Nullable Integer attempt) {
        return route("log").with("job", job).with("attempt", attempt);
    }

    List<AttemptView> attempts(String job) {
        return server.list(route("attempts").with("job", job), AttemptView.class);
    }

    /** An attempt that still waits, or was only marked, has none. */
    int lastWithLog(NodeView job) {
        int last = 0;
        if (job.attempt() > 0) {
            for (AttemptView attempt : attempts(job.path())) {
                last = attempt.task() == null ? last : attempt.number();
            }
        }
        return last;
    }

    NodeView find(String path, List<NodeView> nodes) {
        for (NodeView node : nodes) {
            if (node.path().equals(path)) {
                return node;
            }
        }
        throw new IllegalArgumentException("Run %s has no job '%s'.%s 'sluice runs show %s' lists its jobs."
                .formatted(id, path, Spelling.suggest(path, nodes.stream().map(NodeView::path)), id));
    }

    /** Those that do the work: no embedded flow, and no {@code forEach} that has items. */
    static List<NodeView> jobsOf(List<NodeView> nodes) {
        var containers = new HashSet<@Nullable String>();
        for (NodeView node : nodes) {
            containers.add(node.container());
        }
        return nodes.stream()
                .filter(node -> node.flow() == null && !containers.contains(node.path()))
                .toList();
    }

    /** Of its latest attempt. One that was passed over is given a start all the same. */
    static boolean hasBegun(NodeView job) {
        boolean passedOver = job.status() == Status.CANCELLED || job.status() == Status.SKIPPED;
        return job.startedAt() != null && !(passedOver && job.startedAt().equals(job.endedAt()));
    }
}
