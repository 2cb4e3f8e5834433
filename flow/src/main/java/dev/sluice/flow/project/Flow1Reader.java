package dev.sluice.flow.project;

import dev.sluice.flow.project.FlowDraft.Settings;
import dev.sluice.flow.properties.Layer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Reads Flow 1.0: a {@code .job} file for each job, under the {@code .properties} files of its folders. */
final class Flow1Reader {
    private static final String PARAMETERS_FILE = "param_override.properties";

    private final Definitions definitions;
    private final ProjectDraft project;
    private final Problems problems;
    private final Map<String, Scope> scopeByFolder = new HashMap<>();
    private final Map<String, FlowDraft> flows = new LinkedHashMap<>();
    private Map<String, String> parameters = Map.of();

    Flow1Reader(Definitions definitions, ProjectDraft project, Problems problems) {
        this.definitions = definitions;
        this.project = project;
        this.problems = problems;
    }

    void read() throws IOException {
        // A folder's files come before those of the folders in it.
        List<String> shared = new ArrayList<>(definitions.all(FileKind.PROPERTIES));
        shared.sort(Comparator.comparing(Listing::folderOf));
        for (String file : shared) {
            readShared(file);
        }
        for (String file : definitions.all(FileKind.JOB)) {
            readJob(file);
        }
        var jobs = Siblings.link(project.nodes, "this project", problems);
        for (NodeDraft job : project.nodes) {
            boolean root = job.scope
                    .word("root.node")
                    .filter(text -> text.value().equalsIgnoreCase("true"))
                    .isPresent();
            boolean namesAFlow = root || !job.hasChildren;
            for (Text rule : job.scope.startingWith(Flow1Rules.PREFIX).values()) {
                definitions.count(rule.value().length() + 1L);
            }
            job.rules = Flow1Rules.ofNode(job, namesAFlow, problems);
            if (namesAFlow) {
                FlowDraft flow = project.addFlow(job.name, false, new Settings(job.scope, Map.of(), parameters));
                flow.ends.add(job);
                flow.rules = Flow1Rules.ofFlow(job.scope, problems);
                flows.put(job.name.value(), flow);
            }
        }
        project.nodes.stream().filter(NodeDraft::isFlow).forEach(node -> embed(node, jobs));
    }

    private void readShared(String file) throws IOException {
        NavigableMap<String, Text> keys = keysIn(file).orElseGet(TreeMap::new);
        String folder = Listing.folderOf(file);
        Scope outer = scopeOf(folder);
        scopeByFolder
                .computeIfAbsent(folder, unused -> outer.with(new TreeMap<>()))
                .own()
                .putAll(keys);
        project.sharedProperties
                .computeIfAbsent(folder, unused -> new ArrayList<>())
                .add(Layer.of(file, Scope.valuesOf(keys)));
        if (file.equals(PARAMETERS_FILE)) {
            parameters = Settings.parametersIn(Scope.EMPTY.with(keys));
        }
    }

    private void readJob(String file) throws IOException {
        var name = new Text(FileKind.JOB.nameOf(file), file, 1);
        String folder = Listing.folderOf(file);
        Scope inherited = scopeOf(folder);
        NavigableMap<String, Text> keys = keysIn(file).orElse(null);
        if (keys == null) {
            // It still exists, or each job that depends on it would be reported too.
            project.addNode(name, name.with(""), folder, Scope.EMPTY);
            return;
        }
        JobKeys.mendCase(keys, inherited, problems);
        keys.computeIfPresent("type", (unused, type) -> type.strip());
        Scope scope = inherited.with(keys);
        Optional<Text> type = structural(scope, "type");
        if (type.isEmpty()) {
            problems.error(name, "the job '%s' has no type".formatted(name.value()), "add a line such as type=command");
        }
        NodeDraft job = project.addNode(name, type.orElse(name.with("")), folder, scope);
        job.condition = structural(scope, "condition").orElse(null);
        structural(scope, "dependencies")
                .ifPresent(list -> list.items().forEach(item -> job.dependencies.add(list.with(item))));
    }

    private Optional<Text> structural(Scope scope, String key) throws ArchiveException {
        Optional<Text> text = scope.word(key);
        if (text.isPresent() && !scope.own().containsKey(key)) {
            definitions.count(text.get().value().length());
        }
        return text;
    }

    private void embed(NodeDraft node, Siblings jobs) {
        project.passedIn.addAll(node.scope.own().keySet());
        Text wanted = node.scope.word("flow.name").orElse(null);
        if (wanted == null) {
            problems.error(node.type, "a job of type flow has no flow.name", "add flow.name=, with the flow to embed");
            return;
        }
        String name = wanted.value();
        Optional<NodeDraft> end = jobs.find(name);
        node.embedded = end.map(job -> flows.get(job.name.value())).orElse(null);
        if (end.isEmpty()) {
            problems.error(
                    wanted,
                    "there is no flow named '%s'".formatted(name),
                    problems.suggest(name, flows.keySet(), "name the last job of the flow to embed"));
        } else if (node.embedded == null) {
            problems.error(
                    wanted,
                    "'%s' is not a flow, because other jobs depend on it".formatted(name),
                    "add root.node=true to " + end.get().name.file());
        }
    }

    private Scope scopeOf(String folder) {
        String nearest = folder;
        while (!nearest.isEmpty() && !scopeByFolder.containsKey(nearest)) {
            nearest = Listing.folderOf(nearest);
        }
        return scopeByFolder.getOrDefault(nearest, Scope.EMPTY);
    }

    private Optional<NavigableMap<String, Text>> keysIn(String file) throws IOException {
        Optional<String> content = definitions.read(file);
        NavigableMap<String, Text> keys =
                content.isEmpty() ? null : PropertiesFile.parse(file, content.get(), problems);
        if (keys != null) {
            definitions.countValues(keys.size());
            Flow1Rules.checkSpelling(keys, problems);
        }
        return Optional.ofNullable(keys);
    }
}
