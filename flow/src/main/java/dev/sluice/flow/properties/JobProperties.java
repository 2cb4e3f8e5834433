package dev.sluice.flow.properties;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The properties of one attempt. A value is worked out when it is first asked for, and only once, so a broken key
 * harms only the job that uses it. Not for use by several threads at once.
 */
public final class JobProperties {

    public static final int DEFAULT_MAX_VALUE_LENGTH = 1 << 20;

    private final List<Layer> layers;
    private final Function<String, @Nullable String> hidden;
    private final Resolver resolver;

    private JobProperties(List<Layer> layers, int maxValueLength, Function<String, @Nullable String> hidden) {
        this.hidden = hidden;
        this.layers = layers;
        this.resolver = new Resolver(this::layerOf, () -> RunClock.in(layers), maxValueLength);
    }

    /** @param layers lowest first */
    public static JobProperties of(List<Layer> layers) {
        return of(layers, DEFAULT_MAX_VALUE_LENGTH);
    }

    /** @param maxValueLength the most characters that substitution may give one value */
    public static JobProperties of(List<Layer> layers, int maxValueLength) {
        return of(layers, maxValueLength, key -> null);
    }

    /** @param hidden gives data for keys that no layer has. They can be asked for by name, but are in no list. */
    public static JobProperties of(List<Layer> layers, int maxValueLength, Function<String, @Nullable String> hidden) {
        return new JobProperties(layers, maxValueLength, hidden);
    }

    /**
     * The value with its references replaced and its expressions evaluated, or null if the key is not set.
     *
     * @throws PropertyException if the value cannot be worked out
     */
    public @Nullable String get(String key) {
        Layer layer = layerOf(key);
        return layer == null ? null : value(key, layer);
    }

    public String get(String key, String fallback) {
        String value = get(key);
        return value == null ? fallback : value;
    }

    /** @throws PropertyException also if the key is not set, or blank */
    public String require(String key) {
        String value = get(key);
        if (value == null || value.isBlank()) {
            throw PropertyException.unset(key, value != null);
        }
        return value;
    }

    /**
     * The properties whose keys start with the prefix, under the rest of their keys, sorted.
     *
     * @throws PropertyException if one of them cannot be worked out
     */
    public Map<String, String> withPrefix(String prefix) {
        var values = new TreeMap<String, String>();
        winners(prefix).forEach((key, layer) -> values.put(key.substring(prefix.length()), value(key, layer)));
        return values;
    }

    /** The keys that parameters and outputs cannot set, for a job type that keeps those apart from its own. */
    public Settings settings() {
        return new Settings(layers, resolver);
    }

    /** Every property, sorted by key. One that cannot be worked out is given as it was written. */
    public List<Property> all() {
        var all = new ArrayList<Property>();
        winners("").forEach((key, layer) -> {
            boolean isAncestorMarker = layer.literal() && key.endsWith(":");
            if (!isAncestorMarker) {
                all.add(new Property(key, valueOrAsWritten(key, layer), layer.source()));
            }
        });
        return all;
    }

    /**
     * Replaces the references in any text. One that is unknown or cannot be worked out stays as written, and so does
     * the text's own {@code $(...)}.
     *
     * @throws PropertyException only if the result is past the limit
     */
    public String expand(String text) {
        return text.contains("${") ? resolver.expand(text) : text;
    }

    private String valueOrAsWritten(String key, Layer layer) {
        try {
            return value(key, layer);
        } catch (PropertyException e) {
            return layer.values().getOrDefault(key, "");
        }
    }

    private String value(String key, Layer layer) {
        String written = layer.values().getOrDefault(key, "");
        return layer.literal() || written.indexOf('$') < 0 ? written : resolver.resolve(key, written);
    }

    private @Nullable Layer layerOf(String key) {
        for (int i = layers.size() - 1; i >= 0; i--) {
            if (layers.get(i).values().containsKey(key)) {
                return layers.get(i);
            }
        }
        String value = hidden.apply(key);
        return value == null ? null : Layer.ofData("secrets", Map.of(key, value));
    }

    private Map<String, Layer> winners(String prefix) {
        var winners = new TreeMap<String, Layer>();
        for (Layer layer : layers) {
            for (String key : layer.values().keySet()) {
                if (key.startsWith(prefix)) {
                    winners.put(key, layer);
                }
            }
        }
        return winners;
    }
}
