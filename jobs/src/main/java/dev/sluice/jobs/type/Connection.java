package dev.sluice.jobs.type;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to reach another system, as a project has stored it.
 *
 * @param kind in lower case, such as {@code jdbc}
 * @param settings the plain and the write-only ones together. They are data: nothing in them is substituted.
 * @param secretKeys which of them are write-only, and so are masked in all that the attempt leaves behind
 */
public record Connection(String name, String kind, Map<String, String> settings, Set<String> secretKeys) {

    public @Nullable String get(String key) {
        return settings.get(key);
    }

    public String get(String key, String fallback) {
        return settings.getOrDefault(key, fallback);
    }

    /** @throws JobException if the setting is missing or blank */
    public String require(String key) {
        String value = get(key, "");
        if (value.isBlank()) {
            throw new JobException(
                    "The connection '%s' has no '%s'".formatted(name, key), "add that setting to the connection");
        }
        return value;
    }

    @Override
    public String toString() {
        return "the %s connection '%s'".formatted(kind, name);
    }
}
