package dev.sluice.scheduler.loop;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Spares the leader from reading again what only it can change: projects, schedules and calendars. All is forgotten
 * whenever it stores anything but runs, before whoever asked for that is answered. A standby remembers nothing.
 */
@Component
public final class Recollection {

    /** Replaced and never cleared, so that a read that began before a change ends up in the map that was dropped. */
    private volatile @Nullable Map<Object, Object> known;

    /** @param key of a type that only the caller uses, and that always goes with the same type of value */
    @SuppressWarnings("unchecked")
    public <K, V> V recall(K key, Function<K, V> read) {
        Map<Object, Object> current = known;
        V value = current == null ? null : (V) current.get(key);
        if (value == null) {
            value = read.apply(key);
            if (current != null) {
                current.put(key, value);
            }
        }
        return value;
    }

    void startAfresh() {
        known = new ConcurrentHashMap<>();
    }

    void stop() {
        known = null;
    }
}
