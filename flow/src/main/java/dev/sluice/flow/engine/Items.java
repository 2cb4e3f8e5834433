package dev.sluice.flow.engine;

import dev.sluice.flow.plan.ForEach;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Lists;
import dev.sluice.flow.properties.Outputs;
import dev.sluice.flow.properties.PropertyException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.lang3.Strings;

/** The {@code forEach} nodes of one run: makes their items, lets these take turns, and gathers their outputs. */
final class Items {
    private static final String KEY = "forEach";

    private final Graph graph;
    private final Progress progress;
    private final JobSpecs specs;
    private final int mostJobs;

    /** For each node, how many of its items have had their turn. Starting again from none only takes longer. */
    private final Map<Node, Integer> turns = new HashMap<>();

    Items(Graph graph, Progress progress, JobSpecs specs, int mostJobs) {
        this.graph = graph;
        this.progress = progress;
        this.specs = specs;
        this.mostJobs = mostJobs;
    }

    /**
     * Works out the node's list, and adds to the run what is needed for it.
     *
     * @throws PropertyException if there is no list, or it is too long
     */
    List<String> unfold(Node node) {
        List<String> list = Lists.parse(listOf(node));
        long size = graph.sizeWith(node, list.size());
        if (size > mostJobs) {
            throw new PropertyException(
                    "Its forEach list of %d items would give the run %d jobs, past the limit of %d"
                            .formatted(list.size(), size, mostJobs),
                    "let each item do more, or raise sluice.limits.jobs");
        }
        progress.add(graph.grow(node, list.size()));
        return list;
    }

    /** In a list that is written out, a reference is part of one item, whatever its value holds. */
    private String listOf(Node node) {
        String written = ruleOf(node).list();
        return Lists.withTexts(written, text -> text.contains("$") ? specs.valueOf(node, KEY, text) : text)
                .orElseGet(() -> referredTo(node, written));
    }

    /** A list among a job's outputs is written as Azkaban does, which loses its quotes. Its JSON is beside it. */
    private String referredTo(Node node, String written) {
        String value = specs.valueOf(node, KEY, written);
        try {
            String json = specs.valueOf(node, KEY, written.replaceFirst("^(\\$\\{[^{}|]++)", "$1" + Outputs.JSON));
            return Outputs.isJsonOf(json, value) ? json : value;
        } catch (PropertyException noOutput) {
            return value;
        }
    }

    /** Hands over, in order, the items that may go now. */
    void takeTurns(Node node, Consumer<Node> go) {
        int atOnce = Objects.requireNonNullElse(ruleOf(node).concurrency(), Integer.MAX_VALUE);
        List<Node> items = node.members();
        int next = turns.getOrDefault(node, 0);
        for (; next < items.size() && progress.membersUnderWay(node) < atOnce; next++) {
            if (progress.status(items.get(next)).isUnreached()) {
                go.accept(items.get(next));
            }
        }
        turns.put(node, next);
    }

    /** Puts the whole run up for review, items that have had their turn included. */
    void reviewAll() {
        turns.clear();
        graph.nodes().forEach(progress::review);
    }

    Results resultsOf(Node node) {
        var columns = new LinkedHashMap<String, List<String>>();
        for (Node item : node.members()) {
            Map<String, String> outputs = progress.of(item).outputs();
            outputs.forEach((key, value) -> {
                if (!key.endsWith(Outputs.JSON) || !outputs.containsKey(Strings.CS.removeEnd(key, Outputs.JSON))) {
                    String json = outputs.getOrDefault(key + Outputs.JSON, "");
                    columns.computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(
                                    isGathered(item, key)
                                            ? value
                                            : Outputs.isJsonOf(json, value) ? json : Lists.quote(value));
                }
            });
        }
        var outputs = new LinkedHashMap<String, String>();
        var dropped = new ArrayList<String>();
        int room = JobProperties.DEFAULT_MAX_VALUE_LENGTH;
        for (var column : columns.entrySet()) {
            long length = column.getValue().stream()
                    .mapToLong(json -> json.length() + 1L)
                    .sum();
            if (length < room) {
                outputs.put(column.getKey(), "[" + String.join(",", column.getValue()) + "]");
                room -= (int) length;
            } else {
                dropped.add(column.getKey());
            }
        }
        return new Results(
                outputs,
                dropped.isEmpty()
                        ? null
                        : "Its items' outputs together are past the limit of 1 MiB, so it does not pass on '%s'. Fix: pass large values in files."
                                .formatted(dropped.get(0)));
    }

    /** Whether a flow has this output from a {@code forEach} at its end, so that it is JSON already. */
    private boolean isGathered(Node item, String key) {
        Node source = item;
        while (source != null && !source.isForEach()) {
            source = source.members().stream()
                    .filter(end -> end.children().isEmpty()
                            && progress.of(end).outputs().containsKey(key))
                    .reduce((earlier, later) -> later)
                    .orElse(null);
        }
        return source != null;
    }

    private static ForEach ruleOf(Node node) {
        return Objects.requireNonNull(node.plan().rules().forEach());
    }
}
