package dev.sluice.platform.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A cache that always keeps what it has just loaded, and drops what was used longest ago. Caffeine's own limit favours
 * what was used often, so a large newcomer would be loaded again for every call while the cache is full.
 */
public final class RecentlyUsed<K, V> {
    private final Cache<K, V> cache;
    private final long room;
    private final ToLongFunction<V> weight;

    /** @param idle after which an entry goes even if there is room */
    public RecentlyUsed(long room, ToLongFunction<V> weight, Duration idle) {
        this.cache = Caffeine.newBuilder()
                .softValues()
                .expireAfterAccess(idle)
                .executor(Runnable::run)
                .build();
        this.room = room;
        this.weight = weight;
    }

    /** Callers that want the same key at once share one load. */
    public V get(K key, Function<K, V> load) {
        V value = cache.getIfPresent(key);
        if (value == null) {
            value = cache.get(key, load);
            trimAround(key, weight.applyAsLong(value));
        }
        return value;
    }

    public boolean has(K key) {
        return cache.getIfPresent(key) != null;
    }

    public void forget(Predicate<K> unwanted) {
        cache.asMap().keySet().removeIf(unwanted);
    }

    private void trimAround(K newest, long itsWeight) {
        long used = itsWeight;
        var latestFirst = cache.policy().expireAfterAccess().orElseThrow().youngest(Integer.MAX_VALUE);
        for (var entry : latestFirst.entrySet()) {
            if (!entry.getKey().equals(newest)) {
                used += weight.applyAsLong(entry.getValue());
                if (used > room) {
                    cache.invalidate(entry.getKey());
                }
            }
        }
    }
}
