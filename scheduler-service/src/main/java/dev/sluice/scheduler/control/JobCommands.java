package dev.sluice.scheduler.control;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.run.ClearRequest;
import dev.sluice.contracts.run.MarkRequest;
import dev.sluice.contracts.run.ResumeRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.run.Touched;
import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Intervention;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Selection;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.history.RunRow;
import dev.sluice.scheduler.loop.LiveRun;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.submit.RunRequests;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What people can ask of single jobs of a run, whether or not it has ended. */
@Component
final class JobCommands {
    private final RunLoop loop;
    private final RunRequests requests;
    private final RunHistory history;

    JobCommands(RunLoop loop, RunRequests requests, RunHistory history) {
        this.loop = loop;
        this.requests = requests;
        this.history = history;
    }

    Touched clear(long id, ClearRequest request, String user) {
        return intervene(id, request.dryRun(), "cleared by " + user, run -> {
            List<Node> chosen = choose(run, request.jobs(), request.upstream(), request.downstream());
            return Intervention.clearing(run, request.onlyFailed() ? those(chosen, run, Status::isBad) : chosen);
        });
    }

    Touched mark(long id, MarkRequest request, String user) {
        boolean wholeRun = request.jobs() == null || request.jobs().isEmpty();
        boolean succeeded = request.status() == MarkRequest.Mark.SUCCEEDED;
        if (wholeRun && !succeeded) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "Name the jobs to mark as failed in 'jobs'. To stop a run, kill it.");
        }
        return intervene(id, request.dryRun(), "marked by " + user, run -> {
            List<Node> chosen = choose(run, request.jobs(), request.upstream(), request.downstream());
            return Intervention.marking(
                    run,
                    wholeRun ? those(chosen, run, status -> !status.isGood()) : chosen,
                    succeeded ? Status.SUCCEEDED : Status.FAILED);
        });
    }

    /** Tries it on a copy. */
    Touched previewRetry(long id) {
        return loop.call((term, now) -> {
            RunRow row = history.run(id);
            Run copy = term.rebuild(row);
            copy.reopen(now);
            List<String> rewound = copy.takeChanges().stream()
                    .filter(change ->
                            change.before().status().isFinal() && !change.node().isRoot())
                    .map(Change::node)
                    .map(Node::path)
                    .distinct()
                    .toList();
            return () -> new Touched(row.view(), rewound, List.of(), List.of());
        });
    }

    private Touched intervene(long id, boolean dryRun, String why, Function<Run, Intervention> plan) {
        return loop.call((term, now) -> {
            LiveRun live = term.find(id).orElse(null);
            if (live != null
                    && (live.status() == Status.KILLING || live.status().isFinal())) {
                throw new ApiException(ErrorCode.CONFLICT, "Run %d is ending. Try again once it has.".formatted(id));
            }
            RunRow row = live == null ? history.run(id) : live.row();
            Run run = live == null ? term.rebuild(row) : live.run();
            Intervention what = plan.apply(run);
            what.obstacle(run).ifPresent(job -> {
                throw new ApiException(
                        ErrorCode.CONFLICT,
                        "Job %s is still at work. Wait for it, or kill it first.".formatted(job.path()));
            });
            List<String> killed =
                    paths(what.cleared().stream().filter(run::isAtWork).toList());
            Supplier<RunView> after;
            if (dryRun || what.isEmpty()) {
                after = row::view;
            } else if (live == null) {
                RunRow resumed = requests.resumed(row, new ResumeRequest(false, null), false, now);
                after = term.revive(resumed, run, ended -> ended.intervene(what, why, now), now)::view;
            } else {
                term.tell(live, unfinished -> unfinished.intervene(what, why, now));
                after = live::view;
            }
            return () -> new Touched(after.get(), paths(what.cleared()), paths(what.marked()), killed);
        });
    }

    private static List<Node> choose(Run run, @Nullable List<String> paths, boolean upstream, boolean downstream) {
        List<Node> named = Objects.requireNonNullElse(paths, List.<String>of()).stream()
                .map(path -> RunRequests.nodeAt(run.graph(), path))
                .toList();
        return Selection.of(
                run.graph().nodes(), named.isEmpty() ? List.of(run.graph().root()) : named, upstream, downstream);
    }

    private static List<Node> those(List<Node> nodes, Run run, Predicate<Status> wanted) {
        return nodes.stream()
                .filter(node -> wanted.test(run.state(node).status()))
                .toList();
    }

    private static List<String> paths(List<Node> nodes) {
        return nodes.stream().map(Node::path).toList();
    }
}
