package dev.sluice.scheduler.backfill;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.plan.ForEach;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.properties.Layer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether a flow's runs would differ by date. It sees properties only, not what a script does with them. */
final class DateUse {

    private static final Pattern DATE_KEY = Pattern.compile("(?<![\\w.])run\\.(date|time|interval|due|clock)\\b"
            + "|SLUICE_RUN_(DATE|TIME|INTERVAL|DUE|CLOCK)|azkaban\\.flow\\.start\\.");

    /** The shell's {@code $(date)} is not among these: it tells the real time, even in a backfill. */
    private static final Pattern CLOCK =
            Pattern.compile("\\bnew\\b[\\s(\"']{1,9}[\\w.]{0,40}(Date|Time|Instant)|\\.now\\s{0,9}\\(");

    private DateUse() {}

    /** @param overrides the properties of the project's job overrides */
    static boolean isShownBy(Graph graph, RunRequest run, List<Map<String, String>> overrides) {
        ProjectPlan project = graph.project();
        List<NodePlan> nodes = graph.nodes().stream().map(Node::plan).toList();
        Stream<Map<String, String>> ofFlows = nodes.stream()
                .map(NodePlan::flow)
                .filter(Objects::nonNull)
                .flatMap(flow -> project.flow(flow).stream())
                .flatMap(flow -> Stream.of(flow.config(), flow.parameters()));
        Stream<Map<String, String>> inherited = nodes.stream()
                .map(NodePlan::folder)
                .distinct()
                .flatMap(folder -> project.inheritedIn(folder).stream())
                .map(Layer::values);
        Map<String, Map<String, String>> forNodes = requireNonNullElse(run.nodeProperties(), Map.of());
        return Stream.of(
                        nodes.stream().map(NodePlan::properties),
                        nodes.stream().map(NodePlan::rules).map(DateUse::textsOf),
                        ofFlows,
                        inherited,
                        overrides.stream(),
                        Stream.ofNullable(run.parameters()),
                        forNodes.values().stream())
                .flatMap(sources -> sources)
                .flatMap(properties -> properties.values().stream())
                .anyMatch(DateUse::isShownBy);
    }

    private static Map<String, String> textsOf(NodeRules rules) {
        ForEach forEach = rules.forEach();
        return Map.of(
                "forEach", forEach == null ? "" : forEach.list(), "onlyIf", requireNonNullElse(rules.onlyIf(), ""));
    }

    private static boolean isShownBy(String value) {
        int expression = value.indexOf("$(");
        return DATE_KEY.matcher(value).find()
                || (expression >= 0 && CLOCK.matcher(value).find(expression));
    }
}
