package dev.sluice.flow.properties;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a job's author or its executor set. A parameter or an output that happens to be called {@code sql} or
 * {@code to} is not among them: data gets into a setting only where the setting refers to it. Expressions are not
 * evaluated.
 */
public final class Settings {
    private final List<Layer> layers;
    private final Resolver resolver;

    Settings(List<Layer> layers, Resolver resolver) {
        this.layers = layers.stream().filter(Layer::authored).toList();
        this.resolver = resolver;
    }

    /** The text with its references still in it, or null if the key is not set, or blank. */
    public @Nullable String written(String key) {
        int layer = rank(key);
        String text = layer < 0 ? null : layers.get(layer).values().get(key);
        return text == null || text.isBlank() ? null : text;
    }

    /** @throws PropertyException if the key is not set, or blank */
    public String requireWritten(String key) {
        String text = written(key);
        if (text == null) {
            throw PropertyException.unset(key, rank(key) >= 0);
        }
        return text;
    }

    /** Whether the first key is set closer to the job than the second, or alone. */
    public boolean outranks(String key, String other) {
        return rank(key) > rank(other);
    }

    /** The value without the spaces around it. */
    public String get(String key, String fallback) {
        String text = written(key);
        return text == null ? fallback : substitute(key, text).strip();
    }

    /** @throws PropertyException if the key is not set, or its value is blank */
    public String require(String key) {
        String value = substitute(key, requireWritten(key)).strip();
        if (value.isEmpty()) {
            throw PropertyException.unset(key, true);
        }
        return value;
    }

    /**
     * The choice that the value names, in any letter case.
     *
     * @throws PropertyException if it names none
     */
    public String choice(String key, String fallback, List<String> choices) {
        String value = get(key, fallback);
        return choices.stream()
                .filter(value::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new PropertyException(
                        "'%s' cannot be '%s'".formatted(key, value), "use one of " + String.join(", ", choices)));
    }

    public boolean flag(String key, boolean fallback) {
        return Boolean.parseBoolean(choice(key, Boolean.toString(fallback), List.of("true", "false")));
    }

    /** The values whose keys start with the prefix, under the rest of their keys, sorted. */
    public Map<String, String> withPrefix(String prefix) {
        return withPrefix(prefix, this::substitute);
    }

    /** The same with expressions evaluated, as {@link JobProperties#withPrefix} does. */
    public Map<String, String> evaluatedWithPrefix(String prefix) {
        return withPrefix(prefix, resolver::evaluate);
    }

    /** Whether the job has a value for it. If not, it may be another program's. */
    public boolean knows(Reference reference) {
        return reference.key().isEmpty() || resolver.isSet(reference.key());
    }

    /**
     * Replaces the references in all or part of the text of this key. One that is meant for another program stays.
     *
     * @throws PropertyException if one cannot be worked out
     */
    public String substitute(String key, String text) {
        return resolver.substitute(key, text).toString();
    }

    private Map<String, String> withPrefix(String prefix, BiFunction<String, String, String> workOut) {
        var values = new TreeMap<String, String>();
        for (Layer layer : layers) {
            layer.values().forEach((key, text) -> {
                if (key.startsWith(prefix)) {
                    values.put(key.substring(prefix.length()), text);
                }
            });
        }
        values.replaceAll((name, text) -> workOut.apply(prefix + name, text));
        return values;
    }

    private int rank(String key) {
        int layer = layers.size() - 1;
        while (layer >= 0 && !layers.get(layer).values().containsKey(key)) {
            layer--;
        }
        return layer;
    }
}
