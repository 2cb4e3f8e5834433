package dev.sluice.systemtests.faults;

import static dev.sluice.systemtests.faults.Patience.insist;
import static java.util.stream.Collectors.toMap;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.contracts.run.NodeView;
import dev.sluice.contracts.run.RunView;
import dev.sluice.systemtests.faults.Account.Attempt;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.core.ParameterizedTypeReference;

/** Asks the API for the {@link Account} of every run of a workload. */
final class Accounts {
    private static final ParameterizedTypeReference<Page<RunView>> RUNS = new ParameterizedTypeReference<>() {};
    private static final Duration LATE_LOGS = Duration.ofMinutes(2);

    private final Api api;
    private final Workload workload;
    private final Instant logsDue = Instant.now().plus(LATE_LOGS);

    Accounts(Api api, Workload workload) {
        this.api = api;
        this.workload = workload;
    }

    Map<Long, Account> read() {
        var runs = new ArrayList<RunView>();
        for (String cursor = ""; cursor != null; ) {
            String uri = "/runs?limit=1000" + (cursor.isEmpty() ? "" : "&cursor=" + cursor);
            Page<RunView> page = insist(() -> api.get(RUNS, uri));
            runs.addAll(page.items());
            cursor = page.next();
        }
        return runs.parallelStream()
                .filter(run -> workload.flow(run.project(), run.flow()) != null)
                .collect(toMap(RunView::id, run -> insist(() -> accountOf(run))));
    }

    private Account accountOf(RunView view) {
        var run = new Run(api, view.id());
        return new Account(
                view.id(),
                view.label(),
                view.dates().due(),
                workload.flow(view.project(), view.flow()),
                view.status(),
                run.nodes().stream()
                        .collect(toMap(
                                NodeView::path,
                                node -> attemptsOf(run, node).stream()
                                        .map(attempt -> attempt.exited() ? attempt.with(logOf(attempt.id())) : attempt)
                                        .toList())));
    }

    private static List<Attempt> attemptsOf(Run run, NodeView node) {
        if (node.attempt() == 0) {
            var id = new AttemptId(run.id(), node.path(), 0);
            return List.of(new Attempt(id, node.status(), node.reason(), node.endedAt(), null));
        }
        return run.attempts(node.path()).stream()
                .map(view -> new Attempt(
                        new AttemptId(run.id(), node.path(), view.number()),
                        view.status(),
                        view.reason(),
                        view.endedAt(),
                        null))
                .toList();
    }

    private String logOf(AttemptId id) {
        var text = new StringBuilder();
        for (long offset = 0; ; ) {
            LogRange range = api.get(
                    LogRange.class,
                    "/runs/{id}/log?job={job}&attempt={attempt}&offset={offset}",
                    id.run(),
                    id.job(),
                    id.number(),
                    offset);
            text.append(range.text());
            offset = range.offset() + range.length();
            if (offset >= range.size() && range.state() == LogRange.State.COMPLETE) {
                return text.toString();
            } else if (range.length() == 0 && Instant.now().isAfter(logsDue)) {
                return null;
            }
        }
    }
}
