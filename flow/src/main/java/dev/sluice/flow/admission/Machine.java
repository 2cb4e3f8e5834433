package dev.sluice.flow.admission;

import java.util.HashMap;
import java.util.Map;

/** An executor, as far as placement goes. */
final class Machine {
    final long id;

    /** The slots that its jobs hold of each pool. */
    final Map<String, Integer> poolUse = new HashMap<>();

    Offer offer = Offer.UNKNOWN;

    /** None while it is not answering. */
    int slots;

    int busy;
    boolean shortOfDisk;
    /** By an administrator. */
    boolean toldToDrain;
    /** By its own account. */
    boolean leaving;

    /** Given up for dead. One that is merely silent or draining is worth waiting for. */
    boolean lost;

    Machine(long id) {
        this.id = id;
    }

    boolean isAnswering() {
        return slots > 0;
    }

    boolean takesJobs() {
        return isAnswering() && !shortOfDisk;
    }

    boolean isDraining() {
        return toldToDrain || leaving;
    }

    boolean serves(String queue) {
        return offer.queues().contains(queue);
    }

    /** Whether it takes work of runs that have nothing on it yet. */
    boolean isOpenTo(String queue) {
        return takesJobs() && !isDraining() && serves(queue);
    }

    int free() {
        return slots - busy;
    }

    /** A backfill leaves a quarter of the slots free, so that a run which becomes due finds room at once. */
    boolean hasSlotFor(Ticket ticket) {
        return free() > (ticket.isBackground() ? (slots + 2) / 4 : 0);
    }
}
