package dev.sluice.flow.admission;

import dev.sluice.flow.engine.Hold;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose job starts next, and where. Lanes that want the same slots of the same executors stand in one line, and
 * only the first of each line is looked at. So a decision costs the same however many jobs and runs wait.
 */
final class Lines {
    /** An older run goes first, so that runs get finished instead of all being begun; but only for this many jobs. */
    private static final int JOBS_IN_A_TURN = 16;

    record Grant(Ticket ticket, Node job, long executor) {}

    private record Want(Map<String, Integer> pools, List<Machine> machines) {}

    private record Standing(Want want, Place place) {}

    private final Capacity capacity;
    private final Map<Want, NavigableSet<Place>> lines = new HashMap<>();
    private final Map<Ticket, List<Standing>> standings = new HashMap<>();
    private long turns;

    Lines(Capacity capacity) {
        this.capacity = capacity;
    }

    /** Later than all so far. */
    long nextTurn() {
        return ++turns;
    }

    void leave(Ticket ticket) {
        for (Standing standing : Objects.requireNonNullElse(standings.remove(ticket), List.<Standing>of())) {
            lines.computeIfPresent(
                    standing.want(), (want, line) -> line.remove(standing.place()) && line.isEmpty() ? null : line);
        }
    }

    void joinIfWanting(Ticket ticket) {
        if (ticket.placed >= ticket.policy.maxJobs() || ticket.run.status() == Status.PAUSED) {
            return;
        }
        for (Lane lane : ticket.backlog.lanes()) {
            var standing =
                    new Standing(new Want(lane.demand().pools(), lane.route().machines()), Place.of(lane));
            if (!standing.want().machines().isEmpty()) {
                lines.computeIfAbsent(standing.want(), want -> new TreeSet<>()).add(standing.place());
                standings.computeIfAbsent(ticket, key -> new ArrayList<>()).add(standing);
            }
        }
    }

    /** The first in order that can have all it needs, on the emptiest executor where it can. */
    @Nullable
    Grant next() {
        var firsts = new ArrayList<Standing>();
        lines.forEach((want, line) -> firsts.add(new Standing(want, line.first())));
        firsts.sort(Comparator.comparing(Standing::place));
        var room = new Room(capacity);
        for (Standing first : firsts) {
            Lane lane = first.place().lane();
            Machine machine = room.findOrReserve(lane, first.want().machines());
            if (machine != null) {
                noteServed(lane);
                return new Grant(lane.ticket, lane.waiters.first().job(), machine.id);
            }
        }
        return null;
    }

    /** Pools tend to be small and their jobs long, so there runs take turns job by job. */
    private void noteServed(Lane lane) {
        lane.dropClaims();
        if (++lane.ticket.served % JOBS_IN_A_TURN == 0) {
            lane.ticket.turn = nextTurn();
        }
        lane.turn = lane.demand().pools().isEmpty() ? lane.ticket.turn : nextTurn();
    }

    /** Why the run gets nowhere, if that is for want of an executor or a pool, or because of its own limit. */
    static @Nullable Hold obstacleFor(Ticket ticket) {
        String silence = ticket.homes.silence().orElse(null);
        if (silence != null) {
            return Hold.of(Hold.Kind.EXECUTOR, silence);
        }
        for (Lane lane : ticket.backlog.lanes()) {
            Route route = lane.route();
            if (route.machines().isEmpty()) {
                return Hold.of(Hold.Kind.EXECUTOR, route.obstacle());
            }
        }
        int ready = ticket.backlog.size();
        if (ready > 0 && ready + ticket.placed > ticket.policy.maxJobs()) {
            return Hold.of(Hold.Kind.SLOT, ownLimitOf(ticket));
        }
        if (ready + ticket.placed == 0 && !ticket.backlog.stranded.isEmpty()) {
            Node job = ticket.backlog.stranded.iterator().next();
            return Hold.of(
                    Hold.Kind.SETUP,
                    "job %s cannot start: %s"
                            .formatted(job.path(), ticket.run.state(job).reason()));
        }
        return null;
    }

    static String ownLimitOf(Ticket ticket) {
        return "flow.num.job.threads allows only " + ticket.policy.maxJobs() + " of its jobs at once";
    }
}
