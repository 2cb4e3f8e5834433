package dev.sluice.flow.admission;

import dev.sluice.flow.plan.Node;
import java.util.Comparator;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** The ready jobs of one run that need the same things. If the first of them cannot start, none can. */
final class Lane {
    /** @param type empty unless it decides where the jobs go */
    record Kind(Demand demand, String type) {}

    /** @param number grows in the order in which the run's jobs became ready */
    record Waiter(Lane lane, Node job, int priority, long number) {}

    final Ticket ticket;
    final Kind kind;
    final NavigableSet<Waiter> waiters =
            new TreeSet<>(Comparator.comparingInt(Waiter::priority).reversed().thenComparingLong(Waiter::number));

    /** The pools in which the slots for its first job are kept from those behind it. */
    final Set<String> claimed = new HashSet<>();

    /** Among equals, the lowest is served first. */
    long turn;

    private int setbacks;

    Lane(Ticket ticket, Kind kind, long turn) {
        this.ticket = ticket;
        this.kind = kind;
        this.turn = turn;
    }

    Demand demand() {
        return kind.demand();
    }

    Route route() {
        return ticket.homes.route(demand().queue(), kind.type());
    }

    /**
     * The pool is what keeps it waiting now. At first it gives up its other claims for that, so that one full pool leaves
     * no other idle. If its pools keep being free only in turn, it holds on to them all.
     */
    void claim(String pool) {
        if (setbacks++ < demand().pools().size()) {
            claimed.clear();
        }
        claimed.add(pool);
    }

    void dropClaims() {
        claimed.clear();
        setbacks = 0;
    }
}
