package dev.sluice.flow.wait;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Paces the tasks that take no slot on one machine, so that its jobs keep their processor time and memory. Groups take
 * turns. A check that is no longer new is taken to be waiting for an answer, and holds the others up less.
 */
public final class CheckLine<T> {
    static final int MOST_AT_ONCE = 16;
    static final int MOST_NEW = 4;
    static final int MOST_EACH_SECOND = 25;
    static final Duration NEW_FOR = Duration.ofSeconds(2);

    private final Map<Object, Set<T>> waiting = new LinkedHashMap<>();
    private final Map<T, Instant> running = new HashMap<>();
    private final Deque<Instant> recentStarts = new ArrayDeque<>();

    public void add(Object group, T check) {
        waiting.computeIfAbsent(group, key -> new LinkedHashSet<>()).add(check);
    }

    /** Whether it is still in the line or has started. */
    public void remove(Object group, T check) {
        running.remove(check);
        waiting.computeIfPresent(group, (key, checks) -> checks.remove(check) && checks.isEmpty() ? null : checks);
    }

    /** One that may start now. It counts as running until it is removed. */
    public @Nullable T next(Instant now) {
        if (waiting.isEmpty() || !hasRoom(now)) {
            return null;
        }
        Map.Entry<Object, Set<T>> turn = waiting.entrySet().iterator().next();
        Object group = turn.getKey();
        Set<T> checks = turn.getValue();
        T check = checks.iterator().next();
        checks.remove(check);
        waiting.remove(group);
        if (!checks.isEmpty()) {
            waiting.put(group, checks);
        }
        running.put(check, now);
        recentStarts.add(now);
        return check;
    }

    private boolean hasRoom(Instant now) {
        recentStarts.removeIf(start -> !isWithin(Duration.ofSeconds(1), start, now));
        long fresh = running.values().stream()
                .filter(start -> isWithin(NEW_FOR, start, now))
                .count();
        return running.size() < MOST_AT_ONCE && fresh < MOST_NEW && recentStarts.size() < MOST_EACH_SECOND;
    }

    /** Either way round, since a clock may be set back. */
    private static boolean isWithin(Duration span, Instant start, Instant now) {
        return Duration.between(start, now).abs().compareTo(span) < 0;
    }
}
