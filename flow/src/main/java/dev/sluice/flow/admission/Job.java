package dev.sluice.flow.admission;

import dev.sluice.flow.engine.NodeState;
import dev.sluice.flow.plan.Node;

/** A job of an unfinished run. */
public record Job(Ticket ticket, Node node) {

    public NodeState state() {
        return ticket.run().state(node);
    }

    public Demand demand() {
        return Demand.of(node.plan().rules());
    }

    /** Whether an earlier job of its run has left files where it goes. */
    public boolean expectsFiles() {
        return ticket.homes.expectsFiles(demand().queue());
    }
}
