package dev.sluice.flow.project;

import dev.sluice.flow.project.Ancestry.Pair;
import dev.sluice.flow.properties.References;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Warns about a <code>${job:key}</code> in a flow file whose job is no ancestor, and which is so never replaced. */
final class OutputOrderCheck {
    private record Place(String file, @Nullable NodeDraft container, String name) {
        static Place beside(NodeDraft node, String name) {
            return new Place(node.name.file(), node.container, name);
        }
    }

    /** @param candidates the nodes of that name beside the reader, and beside each flow around it */
    private record Reading(NodeDraft reader, Text at, References.Output output, List<Pair> candidates) {}

    private OutputOrderCheck() {}

    /** @param order every node, as {@link Ordering} gives them */
    static void check(List<NodeDraft> order, Problems problems) {
        var places = new HashMap<Place, NodeDraft>();
        order.forEach(node -> places.put(Place.beside(node, node.name.value()), node));
        var readings = new ArrayList<Reading>();
        for (NodeDraft node : order) {
            for (Text text : textsOf(node)) {
                for (References.Output output : References.in(text.value()).outputs()) {
                    readings.add(new Reading(node, text, output, candidates(node, output.job(), places)));
                }
            }
        }
        Set<Pair> sound = Ancestry.inOrder(
                readings.stream()
                        .flatMap(reading -> reading.candidates().stream())
                        .toList(),
                order);
        for (Reading reading : readings) {
            if (!reading.candidates().isEmpty() && reading.candidates().stream().noneMatch(sound::contains)) {
                String job = reading.output().job();
                problems.warn(
                        reading.at(),
                        "${%s} gets no value, because '%s' does not depend on '%s'"
                                .formatted(
                                        reading.output().property(),
                                        reading.reader().name.value(),
                                        job),
                        "add '%s' to the dependsOn of '%s'"
                                .formatted(
                                        job,
                                        reading.candidates().get(0).later().name.value()));
            }
        }
    }

    /** A flow's own keys are worked out for the jobs inside it, which have other ancestors. */
    private static List<Text> textsOf(NodeDraft node) {
        return Stream.concat(
                        Stream.of(node.onlyIf, node.forEach).filter(Objects::nonNull),
                        node.isFlow() ? Stream.empty() : node.scope.own().values().stream())
                .toList();
    }

    private static List<Pair> candidates(NodeDraft reader, String name, Map<Place, NodeDraft> places) {
        var pairs = new ArrayList<Pair>();
        for (NodeDraft node = reader; node != null; node = node.container) {
            NodeDraft named = places.get(Place.beside(node, name));
            if (named != null && named != node) {
                pairs.add(new Pair(named, node));
            }
        }
        return pairs;
    }
}
