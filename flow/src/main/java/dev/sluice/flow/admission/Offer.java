package dev.sluice.flow.admission;

import java.util.Set;

/**
 * The kinds of work that an executor takes.
 *
 * @param types the job types that it knows
 * @param equipped those of its types for which it has found an installed client
 */
public record Offer(Set<String> queues, Set<String> types, Set<String> equipped) {
    static final Offer UNKNOWN = new Offer(Set.of(Demand.DEFAULT_QUEUE), Set.of(), Set.of());

    /** A type without its client counts for something, since a project may bring its own. */
    int fitnessFor(Set<String> wanted) {
        int fitness = 0;
        for (String type : wanted) {
            fitness += (types.contains(type) ? 2 : 0) + (equipped.contains(type) ? 1 : 0);
        }
        return fitness;
    }
}
