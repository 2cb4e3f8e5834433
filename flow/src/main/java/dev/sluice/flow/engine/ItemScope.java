package dev.sluice.flow.engine;

import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.Layer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What being inside a {@code forEach} does to one job's properties. Outside of one it does nothing. */
final class ItemScope {
    private static final int LARGE = 4096;
    private static final String RULE_IN_A_JOB_FILE = "sluice.forEach";
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?=item[.|}])");

    private final List<Node> path;
    private final List<Node> items;
    private final List<Layer> sharedOutputs = new ArrayList<>();

    ItemScope(Node job) {
        var outermostFirst = new ArrayDeque<Node>();
        var found = new ArrayDeque<Node>();
        for (Node node = job; !node.isRoot(); node = node.enclosing()) {
            outermostFirst.push(node);
            if (node.isItem()) {
                found.push(node);
            }
        }
        this.path = List.copyOf(outermostFirst);
        this.items = List.copyOf(found);
    }

    /** The job and the flows around it, outermost first. */
    List<Node> path() {
        return path;
    }

    /** The innermost item as {@code item}, and the others under names for {@link #keysOf}. */
    List<Layer> keys(Progress progress) {
        var layers = new ArrayList<Layer>();
        for (int depth = 0; depth < items.size(); depth++) {
            Node item = items.get(depth);
            layers.add(BuiltInProperties.ofItem(
                    prefixAt(depth) + "item", item.item(), Objects.toString(progress.itemOf(item), "")));
        }
        return layers;
    }

    /** In a flow's own keys, <code>${item}</code> stays that flow's item, also for the jobs of an inner forEach. */
    Layer keysOf(Node node, Layer own) {
        int depth = items.size() < 2 ? -1 : itemsBefore(node) - (node.isForEach() ? 0 : 1);
        if (depth < 0 || depth >= items.size() - 1) {
            return own;
        }
        var values = new LinkedHashMap<>(own.values());
        values.replaceAll((key, text) -> REFERENCE.matcher(text).replaceAll("$0" + prefixAt(depth)));
        return Layer.of(own.source(), values);
    }

    /** An output that happens to be called {@code item} must not take the place of every item. */
    Layer outputsBefore(Node node, Layer outputs) {
        if (items.isEmpty()) {
            return outputs;
        }
        Layer kept = without(outputs, key -> key.equals("item") || key.startsWith("item."));
        if (itemsBefore(node) < items.size()) {
            sharedOutputs.add(kept);
        }
        return kept;
    }

    /**
     * Takes out the large values that all items share and that this job does not refer to. The list itself is one of
     * them, so what is sent to executors would otherwise grow with the square of its length.
     */
    void lighten(List<Layer> layers, List<Layer> parameters) {
        if (items.isEmpty()) {
            return;
        }
        Set<Layer> shared = Collections.newSetFromMap(new IdentityHashMap<>());
        shared.addAll(parameters);
        shared.addAll(sharedOutputs);
        layers.replaceAll(layer -> without(
                layer,
                key -> key.equals(RULE_IN_A_JOB_FILE)
                        || (layer.values().getOrDefault(key, "").length() > LARGE
                                && (shared.contains(layer) || isList(key))
                                && !isMentioned(key, layers))));
    }

    /** Any other key from a file may mean something to the job's type. */
    private boolean isList(String key) {
        return items.stream()
                .map(item -> Objects.requireNonNull(item.plan().rules().forEach()))
                .anyMatch(rule -> rule.list().contains("${" + key + "}"));
    }

    /** As a reference, or in the notation of SQL. */
    private static boolean isMentioned(String key, List<Layer> layers) {
        return layers.stream()
                .filter(layer -> !layer.literal())
                .flatMap(layer -> layer.values().entrySet().stream())
                .filter(entry -> !entry.getKey().equals(RULE_IN_A_JOB_FILE)
                        && !entry.getKey().equals(key))
                .map(Map.Entry::getValue)
                .anyMatch(text -> text.contains("${" + key) || text.contains(":" + key));
    }

    private static Layer without(Layer layer, Predicate<String> unwanted) {
        if (layer.values().keySet().stream().noneMatch(unwanted)) {
            return layer;
        }
        var values = new LinkedHashMap<>(layer.values());
        values.keySet().removeIf(unwanted);
        return new Layer(layer.source(), values, layer.literal());
    }

    private int itemsBefore(Node node) {
        return (int) path.subList(0, path.indexOf(node)).stream()
                .filter(Node::isItem)
                .count();
    }

    private String prefixAt(int depth) {
        return "outer.".repeat(items.size() - 1 - depth);
    }
}
