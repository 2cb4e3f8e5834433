package dev.sluice.flow.wait;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys that say what kind a wait is. Only a node's own count, since an inherited one is somebody's variable. */
public final class WaitKeys {
    public static final String KIND = "kind";

    /** Marks a wait that stands for one of Azkaban's {@code triggerDependencies}. */
    public static final String TRIGGER = "azkaban.trigger.dependency";

    public static final List<String> BUILT_IN =
            List.of("file", "http", "sql", "command", "flow", "event", "topic", "time", "approval");

    private WaitKeys() {}

    /** Whether a value as it is written is known only in a run. */
    public static boolean isComputed(String written) {
        return written.contains("${") || written.contains("$(");
    }

    /**
     * @param named the value of {@link #KIND}
     * @throws WaitException unless there is exactly one
     */
    public static String kindOf(Set<String> own, @Nullable String named) {
        if (named != null && !named.isBlank()) {
            String lowerCase = named.strip().toLowerCase(Locale.ROOT);
            return BUILT_IN.contains(lowerCase) ? lowerCase : named.strip();
        }
        List<String> found = BUILT_IN.stream().filter(own::contains).toList();
        if (found.isEmpty()) {
            throw new WaitException(
                    KIND,
                    "the wait does not say what it is for",
                    "give it one of the keys %s, or name a plug-in in 'kind'".formatted(String.join(", ", BUILT_IN)));
        }
        if (found.size() > 1) {
            throw new WaitException(
                    found.get(1),
                    "the wait has both '%s' and '%s'".formatted(found.get(0), found.get(1)),
                    "make a wait for each, or say which is meant, as in 'kind: %s'".formatted(found.get(0)));
        }
        return found.get(0);
    }
}
