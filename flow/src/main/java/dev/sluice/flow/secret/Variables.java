package dev.sluice.flow.secret;

import dev.sluice.flow.properties.Layer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A project's variables, as the lowest layer of a job's properties. */
public final class Variables {

    private static final String SOURCE = "variables";

    public static final Layer NONE = layer(Map.of());

    private Variables() {}

    public static Layer layer(Map<String, String> byName) {
        var values = new HashMap<String, String>();
        byName.forEach((name, value) -> values.put(Sort.VARIABLE.prefix() + name, value));
        return Layer.ofData(SOURCE, values);
    }

    /** A job's layers without the variables that they do not mention. */
    public static List<Layer> trim(List<Layer> layers) {
        if (layers.isEmpty() || !layers.get(0).source().equals(SOURCE)) {
            return layers;
        }
        Mentions mentions = Mentions.in(layers, Sort.VARIABLE);
        Map<String, String> all = layers.get(0).values();
        var kept = new HashMap<String, String>();
        Set<String> keys = mentions.stems().isEmpty() ? mentions.keys() : all.keySet();
        for (String key : keys) {
            String value = all.get(key);
            if (value != null && mentions.mayMean(key)) {
                kept.put(key, value);
            }
        }
        var trimmed = new ArrayList<>(layers);
        trimmed.set(0, Layer.ofData(SOURCE, kept));
        return trimmed;
    }
}
