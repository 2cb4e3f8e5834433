package dev.sluice.flow.project;

import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.Param;
import dev.sluice.flow.project.Yaml.Mapping;
import dev.sluice.flow.project.Yaml.Sequence;
import dev.sluice.flow.properties.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a {@code .flow} file keeps its rules. One in the wrong place is refused, as its author counts on it. */
final class Flow2Rules {
    private static final List<String> FILE_ONLY = Stream.concat(
                    Stream.of("schedules", "alerts", "params"), RulesReader.FLOW_ONLY.stream())
            .toList();

    private static final List<String> NODE_ONLY = Stream.concat(
                    NodeRulesReader.OF_ANY_NODE.stream(), NodeRulesReader.OF_JOBS.stream())
            .toList();
    static final List<String> KEYS = Stream.of(FILE_ONLY, NODE_ONLY, RulesReader.FLOW_OR_JOB)
            .flatMap(List::stream)
            .toList();

    private Flow2Rules() {}

    static FlowRules ofFile(Fields top, List<FileSchedule> schedules, List<Param> params, Problems problems) {
        refuse(top, NODE_ONLY, "at the top of a file", "move it to a node", problems);
        var alerts = top.value("alerts").flatMap(value -> Fields.of(value, "alerts", RulesReader.ALERTS, problems));
        return RulesReader.ofFlow(
                top.values(),
                schedules,
                params,
                StartAfterReader.read(top, problems),
                kind -> alerts.map(fields -> fields.oneOrMore(kind)).orElse(List.of()),
                problems);
    }

    static NodeRules ofNode(Fields fields, NodeDraft node, Problems problems) {
        refuse(fields, FILE_ONLY, "in a node", "move it to the top of the file", problems);
        if (node.isFlow()) {
            refuse(fields, NodeRulesReader.OF_JOBS, "on an embedded flow", "move it to its jobs", problems);
            refuse(fields, RulesReader.FLOW_OR_JOB, "on an embedded flow", "move it to its jobs", problems);
        } else if (!node.type.value().equals(Node.WAIT)) {
            refuse(fields, List.of("onTimeout"), "on a job that is not a wait", "remove it", problems);
        }
        if (fields.key("forEach").isEmpty()) {
            refuse(
                    fields,
                    List.of("concurrency"),
                    "without forEach",
                    "to limit several jobs, give them a pool",
                    problems);
        }
        if (fields.key("pool").isEmpty()) {
            refuse(fields, List.of("slots"), "without a pool", "add 'pool: NAME'", problems);
        }
        return new NodeRulesReader(new Values(key -> asText(fields, key, problems), problems), problems).read(node);
    }

    /** Two keys may be a list or a map in YAML, and then read as the text that a {@code .job} file would have. */
    private static Optional<Text> asText(Fields fields, String key, Problems problems) {
        Yaml value = fields.value(key).orElse(null);
        if (key.equals("forEach") && value instanceof Sequence list) {
            return Optional.of(list.text().with(toJson(list, problems)));
        }
        if (key.equals("pool") && value instanceof Sequence list) {
            return Optional.of(list.text().with(String.join(",", Fields.itemsOf(list, problems))));
        }
        if (key.equals("pool") && value instanceof Mapping map) {
            return Optional.of(map.text()
                    .with(fields.textMap(key).entrySet().stream()
                            .map(pool -> pool.getKey() + ":" + pool.getValue().value())
                            .collect(Collectors.joining(","))));
        }
        return fields.text(key);
    }

    /** An item may be a map of texts, whose members are then <code>${item.NAME}</code>. */
    private static String toJson(Sequence list, Problems problems) {
        return list.items().stream()
                .map(item -> item instanceof Mapping map
                        ? map.members().values().stream()
                                .map(member ->
                                        quote(member.key()) + ":" + quote(Fields.textOf(member.value(), problems)))
                                .collect(Collectors.joining(",", "{", "}"))
                        : quote(Fields.textOf(item, problems)))
                .collect(Collectors.joining(",", "[", "]"));
    }

    private static String quote(Text text) {
        return Lists.quote(text.value());
    }

    private static void refuse(Fields fields, List<String> keys, String where, String fix, Problems problems) {
        for (String key : keys) {
            fields.key(key).ifPresent(at -> problems.error(at, "'%s' cannot be used %s".formatted(key, where), fix));
        }
    }
}
