package dev.sluice.flow.admission;

import java.util.Map;

/** Counts that leave their map when they come to nothing. */
final class Tally {
    private Tally() {}

    static <K> void add(Map<K, Integer> counts, K key, int step) {
        counts.merge(key, step, (count, more) -> count + more == 0 ? null : count + more);
    }
}
