package dev.sluice.flow.engine;

import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.Layer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stacks up the properties that a job of a run sees, in Azkaban's order. */
final class JobSpecs {
    private final Graph graph;
    private final RunSettings settings;
    private final Overrides overrides;
    private final Progress progress;
    private final AncestorOutputs ancestorOutputs;
    private final Layer runKeys;
    private @Nullable Layer flowKeys;

    JobSpecs(Graph graph, RunSettings settings, Overrides overrides, Progress progress) {
        this.graph = graph;
        this.settings = settings;
        this.overrides = overrides;
        this.progress = progress;
        this.ancestorOutputs = new AncestorOutputs(progress);
        this.runKeys = BuiltInProperties.ofRun(settings);
    }

    String typeOf(Node job) {
        return overrides
                .of(job)
                .map(keys -> keys.get("type"))
                .map(String::strip)
                .orElse(job.plan().type());
    }

    JobSpec of(Node job, int attempt) {
        FlowPlan flow = graph.flow();
        Deque<Node> outermostFirst = new ArrayDeque<>();
        for (Node node = job; !node.isRoot(); node = containerOf(node)) {
            outermostFirst.push(node);
        }
        List<Layer> parameters = List.of(
                Layer.of(Layer.DEFAULT_PARAMETERS, flow.parameters()),
                Layer.of(Layer.PARAMETERS, settings.parameters()));

        var layers = new ArrayList<Layer>();
        layers.add(overrides.variables());
        layers.add(runKeys);
        layers.addAll(graph.project().inheritedIn(job.plan().folder()));
        layers.add(flowKeys());
        layers.add(Layer.of(flow.file(), flow.config()));
        layers.addAll(parameters);
        for (Node node : outermostFirst) {
            node.parents().forEach(parent -> addOutputs(parent, layers));
            layers.add(ownKeys(node));
            layers.add(aimedAt(node));
        }
        if (settings.server().parametersWin()) {
            layers.addAll(parameters);
            outermostFirst.forEach(node -> layers.add(aimedAt(node)));
        }
        layers.add(BuiltInProperties.ofJob(job, attempt));
        layers.add(BuiltInProperties.links(settings, graph.flow().id(), job, attempt));
        layers.add(ancestorOutputs.referencedIn(layers, job));
        layers.removeIf(layer -> layer.values().isEmpty());

        String enclosingFlow = Objects.requireNonNull(containerOf(job).plan().flow());
        return new JobSpec(job.name(), typeOf(job), enclosingFlow, job.plan().folder(), layers);
    }

    private Layer flowKeys() {
        if (flowKeys == null) {
            var startedAt = Objects.requireNonNull(progress.of(graph.root()).startedAt(), "the run has not begun");
            flowKeys = BuiltInProperties.ofFlow(settings, graph.flow().id(), startedAt);
        }
        return flowKeys;
    }

    private void addOutputs(Node parent, List<Layer> layers) {
        Map<String, String> outputs = progress.of(parent).outputs();
        if (!outputs.isEmpty()) {
            layers.add(Layer.ofData("outputs of " + parent.path(), outputs));
        }
    }

    private Layer ownKeys(Node node) {
        return overrides
                .of(node)
                .map(keys -> Layer.of("override of " + node.path(), keys))
                .orElseGet(() -> Layer.of(
                        node.plan().file() + ":" + node.plan().line(),
                        node.plan().properties()));
    }

    private Layer aimedAt(Node node) {
        return Layer.of(
                Layer.PARAMETERS_FOR + node.path(), settings.nodeProperties().getOrDefault(node.path(), Map.of()));
    }

    private static Node containerOf(Node node) {
        return Objects.requireNonNull(node.container());
    }
}
