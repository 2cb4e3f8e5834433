package dev.sluice.scheduler.fleet;

import dev.sluice.contracts.execution.Report;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.fault.RunFault;
import dev.sluice.flow.wait.CheckLine;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The errands that are in line or under way. None is ever repeated: one that goes missing ends as lost, and its sender
 * may send another. To stop one it is enough to forget it, since the fleet kills every task that it does not know.
 */
public final class Errands {
    private static final Duration MISSING_AFTER = Duration.ofSeconds(2);

    private static final class Desk {
        final CheckLine<Errand> line = new CheckLine<>();
        final Set<Errand> all = new LinkedHashSet<>();
    }

    private final Fleet fleet;
    private final Map<Long, Desk> desks = new HashMap<>();
    private final Map<Long, Errand> underWay = new HashMap<>();

    Errands(Fleet fleet) {
        this.fleet = fleet;
    }

    public void send(Errand errand) {
        Desk desk = desks.computeIfAbsent(errand.executor, executor -> new Desk());
        desk.all.add(errand);
        desk.line.add(errand.group(), errand);
    }

    /** Its sender hears no more of it. */
    public void cancel(Errand errand) {
        desks.computeIfPresent(errand.executor, (executor, desk) -> {
            desk.line.remove(errand.group(), errand);
            desk.all.remove(errand);
            return desk.all.isEmpty() ? null : desk;
        });
        if (errand.sent != null) {
            underWay.remove(errand.sent.task());
        }
    }

    /** Ends those that will not come back. */
    public void expire(Instant now) {
        if (desks.isEmpty()) {
            return;
        }
        for (Errand errand : List.copyOf(underWay.values())) {
            if (errand.sent != null && errand.sent.at().plus(errand.limit).isBefore(now)) {
                end(errand, AttemptResult.unansweredWithin(errand.limit, now), now);
            }
        }
        Map.copyOf(desks).forEach((executor, desk) -> {
            if (fleet.lastHeartbeatOf(executor) == null) {
                String why = "Executor %d is not answering.".formatted(executor);
                List.copyOf(desk.all).forEach(errand -> lose(errand, why, now));
            }
        });
    }

    /** Gives the orders for those whose turn has come. */
    public void dispatch(Instant now) {
        desks.forEach((executor, desk) -> {
            Report.Heartbeat latest = fleet.lastHeartbeatOf(executor);
            if (latest != null) {
                for (Errand errand = desk.line.next(now); errand != null; errand = desk.line.next(now)) {
                    order(errand, latest, now);
                }
            }
        });
    }

    private void order(Errand errand, Report.Heartbeat latest, Instant now) {
        RunFault.guard(errand.workspace.run(), () -> {
            long task = fleet.orderErrand(errand, latest);
            errand.sent = new Errand.Sent(task, now, latest.clock());
            underWay.put(task, errand);
        });
    }

    boolean has(long task) {
        return underWay.containsKey(task);
    }

    void ended(long task, AttemptResult result, Instant now) {
        Errand errand = underWay.get(task);
        if (errand != null) {
            end(errand, result, now);
        }
    }

    /** @param held the tasks that a heartbeat of this time lists */
    void checkMissing(long executor, Set<Long> held, Instant executorTime, Instant now) {
        for (Errand errand : List.copyOf(underWay.values())) {
            Errand.Sent sent = errand.sent;
            if (errand.executor == executor
                    && sent != null
                    && !held.contains(sent.task())
                    && sent.executorTime().plus(MISSING_AFTER).isBefore(executorTime)) {
                lose(errand, "It did not reach executor %d.".formatted(executor), now);
            }
        }
    }

    private void lose(Errand errand, String why, Instant now) {
        end(errand, AttemptResult.of(Outcome.LOST, now, why), now);
    }

    private void end(Errand errand, AttemptResult result, Instant now) {
        cancel(errand);
        errand.whenEnded.accept(result, now);
    }
}
