package dev.sluice.flow.engine;

import dev.sluice.flow.parameter.Parameters;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.properties.JobProperties;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.properties.PropertyException;
import dev.sluice.flow.properties.References;
import java.time.Instant;
import java.util.ArrayList;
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
    private @Nullable List<Layer> parameters;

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
        Node container = job.isItem() ? job.enclosing().enclosing() : job.enclosing();
        String flow = Objects.requireNonNull(container.plan().flow());
        return new JobSpec(job.name(), typeOf(job), flow, job.plan().folder(), layersOf(job, attempt, List.of()));
    }

    /**
     * What one of a node's own rules comes to, going by the properties that the node has.
     *
     * @throws PropertyException if it cannot be worked out
     */
    String valueOf(Node node, String rule, String written) {
        List<Layer> layers =
                layersOf(node, progress.of(node).attempt(), List.of(Layer.of(rule, Map.of(rule, written))));
        var properties = JobProperties.of(layers);
        for (References.Output output : References.in(written).outputs()) {
            if (properties.get(output.ancestorMarker()) == null) {
                throw new PropertyException(
                        "Its %s reads an output of '%s', which it does not depend on".formatted(rule, output.job()),
                        "add that job to dependsOn");
            }
        }
        return properties.get(rule, "");
    }

    boolean hasKeyStartingWith(String prefix, Node job) {
        for (Layer layer : stackedFor(new ItemScope(job))) {
            if (!layer.literal() && layer.values().keySet().stream().anyMatch(key -> key.startsWith(prefix))) {
                return true;
            }
        }
        return false;
    }

    private List<Layer> layersOf(Node job, int attempt, List<Layer> topmost) {
        var items = new ItemScope(job);
        List<Layer> layers = stackedFor(items);
        layers.add(BuiltInProperties.ofJob(job, attempt));
        layers.add(BuiltInProperties.links(settings, graph.flow().id(), job, attempt));
        layers.addAll(topmost);
        items.lighten(layers, parameters());
        layers.add(ancestorOutputs.referencedIn(layers, job));
        layers.removeIf(layer -> layer.values().isEmpty());
        return layers;
    }

    /** All that comes from the project, the run and the job's parents. */
    private List<Layer> stackedFor(ItemScope items) {
        FlowPlan flow = graph.flow();
        List<Node> outermostFirst = items.path();
        Node job = outermostFirst.get(outermostFirst.size() - 1);
        var layers = new ArrayList<Layer>();
        layers.add(overrides.variables());
        layers.add(runKeys);
        layers.addAll(items.keys(progress));
        layers.addAll(graph.project().inheritedIn(job.plan().folder()));
        layers.add(flowKeys());
        layers.add(Layer.of(flow.file(), flow.config()));
        layers.addAll(parameters());
        for (Node node : outermostFirst) {
            for (Node parent : node.parents()) {
                Map<String, String> outputs = progress.of(parent).outputs();
                if (!outputs.isEmpty()) {
                    layers.add(items.outputsBefore(node, Layer.ofData("outputs of " + parent.path(), outputs)));
                }
            }
            if (!node.isItem()) {
                layers.add(items.keysOf(node, ownKeys(node)));
            }
            layers.add(aimedAt(node));
        }
        if (settings.server().parametersWin()) {
            layers.addAll(parameters());
            outermostFirst.forEach(node -> layers.add(aimedAt(node)));
        }
        return layers;
    }

    /** The declared ones are data, unlike the others, and each in its one spelling. */
    private List<Layer> parameters() {
        if (parameters == null) {
            FlowPlan flow = graph.flow();
            parameters = List.of(
                    Layer.of(Layer.DEFAULT_PARAMETERS, flow.parameters()),
                    Layer.of(Layer.PARAMETERS, settings.parameters()),
                    Layer.ofData(
                            Layer.PARAMETERS, Parameters.valuesOf(flow.rules().params(), settings.parameters())));
        }
        return parameters;
    }

    private Layer flowKeys() {
        if (flowKeys == null) {
            Instant startedAt = progress.of(graph.root()).startedAt();
            if (startedAt == null) {
                // A job can be marked while its run is still queued.
                return BuiltInProperties.ofFlow(
                        settings, graph.flow().id(), settings.dates().due());
            }
            flowKeys = BuiltInProperties.ofFlow(settings, graph.flow().id(), startedAt);
        }
        return flowKeys;
    }

    Layer ownKeys(Node node) {
        return overrides
                .of(node)
                .map(keys -> Layer.of("override of " + node.path(), keys))
                .orElseGet(() -> Layer.of(
                        node.plan().file() + ":" + node.plan().line(),
                        node.plan().properties()));
    }

    private Layer aimedAt(Node node) {
        Map<String, Map<String, String>> given = settings.nodeProperties();
        Map<String, String> forAllItems = node.isItem() ? Map.of() : given.getOrDefault(node.pathInPlan(), Map.of());
        return Layer.of(Layer.PARAMETERS_FOR + node.path(), given.getOrDefault(node.path(), forAllItems));
    }
}
