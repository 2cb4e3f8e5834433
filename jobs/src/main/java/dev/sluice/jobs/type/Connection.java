package dev.sluice.jobs.type;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;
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

    /** The settings whose keys start with the prefix, under the rest of their keys. */
    public Map<String, String> withPrefix(String prefix) {
        var found = new TreeMap<String, String>();
        settings.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }

    /** @throws JobException if the setting {@code port} is there, and is no port */
    public int port(int fallback) {
        String written = get("port", "").strip();
        int port = written.isEmpty() ? fallback : NumberUtils.toInt(written);
        if (port < 1 || port > 65_535) {
            throw new JobException(
                    "The port of the connection '%s' cannot be '%s'".formatted(name, written),
                    "write a number from 1 to 65535");
        }
        return port;
    }

    @Override
    public String toString() {
        return "the %s connection '%s'".formatted(kind, name);
    }
}
