package dev.sluice.flow.secret;

import dev.sluice.flow.properties.Layer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The variables, or the secrets, that a job's properties name.
 *
 * @param keys such as {@code var.HOST}
 * @param stems how each computed name begins: <code>${var.host_${stage}}</code> gives {@code var.host_}
 */
public record Mentions(Set<String> keys, Set<String> stems) {

    /** Without the braces, since a job type may have a notation of its own, as SQL has {@code :var.X}. */
    private static final Pattern KEY = Pattern.compile("((?:var|secret)\\.[\\w.]*+)(\\$\\{)?");

    public static Mentions in(List<Layer> layers, Sort sort) {
        var found = new Mentions(new HashSet<>(), new HashSet<>());
        for (Layer layer : layers) {
            if (!layer.literal()) {
                layer.values().values().forEach(text -> found.addFrom(text, sort.prefix()));
            }
        }
        return found;
    }

    boolean mayMean(String key) {
        return keys.contains(key) || stems.stream().anyMatch(key::startsWith);
    }

    private void addFrom(String text, String prefix) {
        if (text.contains(prefix)) {
            for (Matcher key = KEY.matcher(text); key.find(); ) {
                if (key.group(1).startsWith(prefix)) {
                    (key.group(2) == null ? keys : stems).add(key.group(1));
                }
            }
        }
    }
}
