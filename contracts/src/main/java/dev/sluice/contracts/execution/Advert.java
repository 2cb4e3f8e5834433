package dev.sluice.contracts.execution;

import dev.sluice.flow.admission.Demand;
import dev.sluice.flow.admission.Offer;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The kinds of work that an executor takes.
 *
 * @param types the job types that it knows
 * @param clients by job type, the installed program that it has found
 */
public record Advert(List<String> queues, List<String> types, Map<String, String> clients) {
    /** Stands for one that is absent. */
    public static final Advert PLAIN = new Advert(List.of(Demand.DEFAULT_QUEUE), List.of(), Map.of());

    public Offer toOffer() {
        return new Offer(Set.copyOf(queues), Set.copyOf(types), clients.keySet());
    }
}
