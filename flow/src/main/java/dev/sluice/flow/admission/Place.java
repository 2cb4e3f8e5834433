package dev.sluice.flow.admission;

import java.util.Comparator;

/** A lane's standing among all that wait. It is worked out anew whenever something happens to its run. */
record Place(Lane lane, long priority, int atWork, long turn, long number) implements Comparable<Place> {
    /**
     * A backfill last, and otherwise by priority. Among equals, the run with the fewest jobs at work, so that a huge run
     * starves nobody; then whose turn it is.
     */
    private static final Comparator<Place> FIRST_SERVED = Comparator.comparing(
                    (Place place) -> place.lane.ticket.isBackground())
            .thenComparingLong(place -> -place.priority)
            .thenComparingInt(Place::atWork)
            .thenComparingLong(Place::turn)
            .thenComparingLong(place -> place.lane.ticket.arrival)
            .thenComparingLong(Place::number);

    static Place of(Lane lane) {
        Ticket ticket = lane.ticket;
        Lane.Waiter first = lane.waiters.first();
        // In a pool only the run's share of that pool counts, or a long job elsewhere would keep it out.
        int atWork = lane.demand().pools().isEmpty() ? ticket.placed : ticket.pooled.getOrDefault(lane.demand(), 0);
        return new Place(lane, (long) ticket.policy.priority() + first.priority(), atWork, lane.turn, first.number());
    }

    @Override
    public int compareTo(Place other) {
        return FIRST_SERVED.compare(this, other);
    }
}
