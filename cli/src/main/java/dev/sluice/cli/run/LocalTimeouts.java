package dev.sluice.cli.run;

import dev.sluice.flow.engine.Change;
import dev.sluice.flow.engine.Run;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.timetable.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Kills what runs past its {@code timeout}. Deadlines only raise alerts, so they have no part in a local run. */
final class LocalTimeouts {
    private record Limit(Instant time, Duration length) {}

    private final Map<Node, Limit> limits = new HashMap<>();

    void observe(Change change) {
        Duration timeout = change.node().killedAfter();
        if (change.after().status().isFinal()) {
            limits.remove(change.node());
        } else if (timeout != null && change.reached(Status.RUNNING)) {
            limits.putIfAbsent(change.node(), new Limit(change.at().plus(timeout), timeout));
        }
    }

    void enforce(Run run, Instant now) {
        limits.forEach((node, limit) -> {
            if (!limit.time().isAfter(now)) {
                run.killJob(node, "it ran past its timeout of " + Durations.inWords(limit.length()), now);
            }
        });
    }
}
