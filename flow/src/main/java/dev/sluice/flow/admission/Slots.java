package dev.sluice.flow.admission;

import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.Status;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The executors' slots, and the lines of runs that want one: a line for each executor and one for runs with no home. */
final class Slots {
    record Grant(Ticket ticket, long executor) {}

    private static final class Executor {
        final NavigableSet<Ticket> line = new TreeSet<>(Ticket.FIRST_SERVED);
        int capacity;
        int busy;

        int free() {
            return capacity - busy;
        }

        /** A backfill leaves a quarter of the slots free, so that a run which becomes due finds room at once. */
        int keptFrom(Ticket ticket) {
            return ticket.isBackground() ? (capacity + 2) / 4 : 0;
        }
    }

    private final Map<Long, Executor> executors = new HashMap<>();
    private final NavigableSet<Ticket> homeless = new TreeSet<>(Ticket.FIRST_SERVED);

    private Executor executor(long id) {
        return executors.computeIfAbsent(id, key -> new Executor());
    }

    boolean knows(long executor) {
        return executors.containsKey(executor);
    }

    boolean isAnswering(long executor) {
        return executor(executor).capacity > 0;
    }

    /** @return whether that is news */
    boolean setCapacity(long id, int capacity) {
        Executor executor = executor(id);
        boolean changed = executor.capacity != capacity;
        executor.capacity = capacity;
        return changed;
    }

    void addBusy(long executor, int step) {
        executor(executor).busy += step;
    }

    /** A ticket must be out of its line while anything that decides its place there changes. */
    void leaveLine(Ticket ticket) {
        lineOf(ticket).remove(ticket);
    }

    void joinLineIfWanting(Ticket ticket) {
        if (!ticket.ready.isEmpty()
                && ticket.placed < ticket.policy.maxJobs()
                && ticket.run.status() != Status.PAUSED) {
            lineOf(ticket).add(ticket);
        }
    }

    private NavigableSet<Ticket> lineOf(Ticket ticket) {
        return ticket.home == null ? homeless : executor(ticket.home.executor()).line;
    }

    /** Who gets the next slot, the emptiest executor first. */
    @Nullable
    Grant next() {
        Grant best = null;
        int mostFree = 0;
        for (var entry : executors.entrySet()) {
            Executor executor = entry.getValue();
            Ticket first = firstOf(executor.line, homeless);
            if (first != null && executor.free() > Math.max(mostFree, executor.keptFrom(first))) {
                best = new Grant(first, entry.getKey());
                mostFree = executor.free();
            }
        }
        return best;
    }

    private static @Nullable Ticket firstOf(NavigableSet<Ticket> one, NavigableSet<Ticket> other) {
        if (one.isEmpty() || other.isEmpty()) {
            return !one.isEmpty() ? one.first() : !other.isEmpty() ? other.first() : null;
        }
        return Ticket.FIRST_SERVED.compare(one.first(), other.first()) < 0 ? one.first() : other.first();
    }

    Site siteFor(@Nullable Home home) {
        if (home != null) {
            return isAnswering(home.executor())
                    ? Site.at(home.executor())
                    : Site.nowhere("its executor, number " + home.executor() + ", is not answering or has no slots");
        }
        return executors.entrySet().stream()
                .filter(entry -> entry.getValue().capacity > 0)
                .max(Comparator.comparingInt(entry -> entry.getValue().free()))
                .map(entry -> Site.at(entry.getKey()))
                .orElseGet(() -> Site.nowhere("no executor is answering"));
    }

    /** Why the run gets nowhere, if that is for want of an executor or because of its own limit. */
    @Nullable
    Hold obstacleFor(Ticket ticket) {
        if (ticket.ready.isEmpty() && ticket.placed == 0) {
            return null;
        }
        if (ticket.home == null) {
            boolean any = executors.values().stream().anyMatch(executor -> executor.capacity > 0);
            return any ? null : Hold.of(Hold.Kind.EXECUTOR, "no executor is answering");
        }
        if (!isAnswering(ticket.home.executor())) {
            return Hold.of(
                    Hold.Kind.EXECUTOR,
                    "its executor, number " + ticket.home.executor() + ", is not answering or has no slots");
        }
        if (!ticket.ready.isEmpty() && ticket.ready.size() + ticket.placed > ticket.policy.maxJobs()) {
            return Hold.of(
                    Hold.Kind.SLOT,
                    "flow.num.job.threads allows only " + ticket.policy.maxJobs() + " of its jobs at once");
        }
        return null;
    }
}
