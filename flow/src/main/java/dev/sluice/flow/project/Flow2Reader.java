package dev.sluice.flow.project;

import dev.sluice.flow.plan.FileSchedule;
import dev.sluice.flow.plan.Param;
import dev.sluice.flow.project.FlowDraft.Settings;
import dev.sluice.flow.project.Yaml.Mapping;
import dev.sluice.flow.project.Yaml.Sequence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Flow 2.0: a YAML file for each flow, and a {@code .project} file that marks the format. */
final class Flow2Reader {
    private static final String VERSION_KEY = "azkaban-flow-version";
    static final List<String> KEYS = Stream.concat(
                    Stream.of("name", "type", "config", "dependsOn", "condition", "nodes", "trigger"),
                    Flow2Rules.KEYS.stream())
            .toList();

    private final Definitions definitions;
    private final ProjectDraft project;
    private final Limits limits;
    private final Problems problems;

    /** Where a {@code nodes} list is: at the top of its file, or in a node at some depth. */
    private record Level(
            FlowDraft flow, Settings settings, @Nullable NodeDraft container, int depth) {}

    Flow2Reader(Definitions definitions, ProjectDraft project, Limits limits, Problems problems) {
        this.definitions = definitions;
        this.project = project;
        this.limits = limits;
        this.problems = problems;
    }

    void read() throws IOException {
        var markers = new HashMap<String, String>();
        for (String file : definitions.all(FileKind.MARKER)) {
            requireFirst(markers, Listing.folderOf(file), file, "this folder already has %s", "remove one of them");
            YamlParser.parse(file, definitions, limits, problems).ifPresent(this::checkVersion);
        }
        var flows = new HashMap<String, String>();
        for (String file : definitions.all(FileKind.FLOW)) {
            var id = new Text(FileKind.FLOW.nameOf(file), file, 1);
            requireFirst(flows, id.value(), file, "a flow of this name is already defined by %s", "rename one of them");
            Optional<Fields> top = YamlParser.parse(file, definitions, limits, problems)
                    .flatMap(document -> Fields.of(document, "a flow file", KEYS, problems));
            if (top.isPresent()) {
                readFlow(id, top.get());
            }
        }
        for (FlowDraft flow : project.flows) {
            String file = flows.get(flow.id.value());
            if (flow.inline && file != null) {
                problems.error(flow.id, "this embedded flow has the same id as " + file, "rename one of them");
            }
        }
    }

    private void requireFirst(Map<String, String> seen, String key, String file, String template, String fix) {
        String first = seen.putIfAbsent(key, file);
        if (first != null) {
            problems.error(new Text("", file, 1), template.formatted(first), fix);
        }
    }

    private void checkVersion(Yaml marker) {
        Optional<Text> version = (marker instanceof Mapping map ? map.members().values() : List.<Yaml.Member>of())
                .stream()
                        .filter(member -> member.key().value().equalsIgnoreCase(VERSION_KEY))
                        .map(member -> member.value().text().strip())
                        .findFirst();
        String fix = "write '" + VERSION_KEY + ": 2.0'";
        if (version.isEmpty()) {
            problems.error(marker.text(), "the file does not give the " + VERSION_KEY, fix);
        } else if (!version.get().value().matches("2(\\.0*)?")) {
            problems.error(
                    version.get(),
                    "there is no flow version '%s'".formatted(version.get().value()),
                    fix);
        }
    }

    private void readFlow(Text id, Fields top) throws ArchiveException {
        Scope scope = Scope.EMPTY.with(top.textMap("config"));
        List<Param> params = new ParamsReader(problems).read(top);
        var defaults = new TreeMap<>(Settings.parametersIn(scope));
        for (Param param : params) {
            project.passedIn.add(param.name());
            if (param.defaultValue() != null) {
                defaults.put(param.name(), param.defaultValue());
            }
        }
        var settings = new Settings(scope, Scope.valuesOf(scope.own()), Collections.unmodifiableMap(defaults));
        warnIgnored(top, "dependsOn", "at the top of a file", "move it to a node");
        warnIgnored(top, "condition", "at the top of a file", "move it to a node");
        warnPrefixed(scope.own());
        FlowDraft flow = project.addFlow(id, false, settings);
        int first = project.nodes.size();
        List<NodeDraft> nodes = readNodes(top, new Level(flow, settings, null, 0));
        Optional<Text> trigger = TriggerReader.read(top, problems)
                .filter(it -> TriggerWaits.add(it, nodes, scope, project, problems))
                .map(TriggerReader.Trigger::cron);
        List<FileSchedule> schedules = new ScheduleReader(
                        project.nodes.subList(first, project.nodes.size()), params, problems)
                .read(top, trigger);
        schedules.forEach(
                schedule -> project.passedIn.addAll(schedule.parameters().keySet()));
        flow.rules = Flow2Rules.ofFile(top, schedules, params, problems);
    }

    private List<NodeDraft> readNodes(Fields owner, Level level) throws ArchiveException {
        owner.require("nodes", "[...]");
        if (owner.value("nodes").orElse(null) instanceof Sequence list
                && list.items().isEmpty()) {
            problems.warn(list.text(), "this flow has no nodes, so it does nothing", "add a node, or remove the flow");
        }
        var nodes = new ArrayList<NodeDraft>();
        for (Yaml item : owner.list("nodes")) {
            Fields fields = Fields.of(item, "a node", KEYS, problems).orElse(null);
            Text name =
                    fields == null ? null : fields.requiredText("name", "load").orElse(null);
            if (fields != null && name != null) {
                nodes.add(readNode(name, fields, level));
            }
        }
        Siblings.link(nodes, "this flow", problems);
        nodes.stream().filter(node -> !node.hasChildren).forEach(level.flow().ends::add);
        return nodes;
    }

    private NodeDraft readNode(Text name, Fields fields, Level level) throws ArchiveException {
        Text type = fields.requiredText("type", "command").map(Text::strip).orElse(name.with(""));
        NavigableMap<String, Text> config = fields.textMap("config");
        config.put("type", type);
        definitions.countValues(config.size());
        NodeDraft container = level.container();
        Scope outer = container == null ? level.settings().scope() : container.scope;
        NodeDraft node = project.addNode(name, type, "", outer.with(config));
        node.container = container;
        node.condition = fields.text("condition").map(Text::strip).orElse(null);
        node.dependencies.addAll(fields.texts("dependsOn"));
        node.rules = Flow2Rules.ofNode(fields, node, problems);
        warnIgnored(
                fields,
                "trigger",
                node.isFlow() ? "in an embedded flow" : "in a job",
                "move it to the top of the file");
        warnPrefixed(config);
        if (node.dependencies.isEmpty()) {
            warnMisplaced(config, "dependencies");
            warnMisplaced(config, "dependsOn");
        }
        if (!node.isFlow()) {
            warnIgnored(fields, "nodes", "in a job", "set 'type: flow'");
        } else if (level.depth() == limits.nesting()) {
            FlowSizes.reportTooDeep(name, limits, problems);
        } else {
            TriggerReader.read(fields, problems);
            Text id = name.with(level.flow().id.value() + ":" + name.value());
            node.embedded = project.addFlow(id, true, level.settings());
            readNodes(fields, new Level(node.embedded, level.settings(), node, level.depth() + 1));
        }
        return node;
    }

    private void warnMisplaced(Map<String, Text> config, String key) {
        Text misplaced = config.get(key);
        if (misplaced != null) {
            problems.warn(
                    misplaced,
                    "'%s' has no effect in config".formatted(key),
                    "write 'dependsOn: [...]' beside the node's name");
        }
    }

    private void warnPrefixed(NavigableMap<String, Text> config) {
        config.subMap(Flow1Rules.PREFIX, Flow1Rules.PREFIX + Character.MAX_VALUE)
                .forEach((key, text) -> {
                    if (Flow1Rules.KEYS.contains(key)) {
                        problems.warn(
                                text,
                                "'%s' has no effect in a .flow file".formatted(key),
                                "write it beside config, with no prefix");
                    }
                });
    }

    private void warnIgnored(Fields fields, String key, String where, String fix) {
        fields.key(key).ifPresent(at -> problems.warn(at, "'%s' has no effect %s".formatted(key, where), fix));
    }
}
