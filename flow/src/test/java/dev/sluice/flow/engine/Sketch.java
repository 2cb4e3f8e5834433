package dev.sluice.flow.engine;

import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.FlowRules;
import dev.sluice.flow.plan.ForEach;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.NodeRules;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.plan.TriggerRule;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A node in the making, from which tests put graphs together. Parents are listed before their children. */
public final class Sketch {
    private final String name;
    private final List<Sketch> members;
    private final Map<String, String> properties = new HashMap<>();
    private String type;
    private List<String> parents = List.of();
    private String condition;
    private boolean latestOnly;
    private TriggerRule rule;
    private String onlyIf;
    private LocalDate start;
    private ForEach forEach;
    private final Map<String, Integer> pools = new HashMap<>();
    private String queue;
    private int priority;

    private Sketch(String name, String type, List<Sketch> members) {
        this.name = name;
        this.type = type;
        this.members = members;
    }

    public static Sketch job(String name) {
        return new Sketch(name, "command", null);
    }

    public static Sketch flow(String name, Sketch... members) {
        return new Sketch(name, "flow", List.of(members));
    }

    public Sketch noop() {
        type = "noop";
        return this;
    }

    public Sketch latestOnly() {
        latestOnly = true;
        return this;
    }

    public Sketch type(String name) {
        type = name;
        return this;
    }

    public Sketch rule(TriggerRule given) {
        rule = given;
        return this;
    }

    public Sketch onlyIf(String text) {
        onlyIf = text;
        return this;
    }

    public Sketch start(String day) {
        start = LocalDate.parse(day);
        return this;
    }

    public Sketch forEach(String list, Integer concurrency) {
        forEach = new ForEach(list, concurrency);
        return this;
    }

    public Sketch pool(String name, int slots) {
        pools.put(name, slots);
        return this;
    }

    public Sketch queue(String name) {
        queue = name;
        return this;
    }

    public Sketch priority(int given) {
        priority = given;
        return this;
    }

    public Sketch after(String... names) {
        parents = List.of(names);
        return this;
    }

    public Sketch when(String text) {
        condition = text;
        return this;
    }

    public Sketch with(String key, Object value) {
        properties.put(key, value.toString());
        return this;
    }

    private NodeRules rules() {
        return new NodeRules(
                latestOnly,
                false,
                null,
                null,
                false,
                rule,
                onlyIf,
                start,
                forEach,
                null,
                pools,
                queue,
                priority,
                false);
    }

    public static Graph graph(Sketch... members) {
        return graph(FlowRules.NONE, members);
    }

    /** With {@code placement: spread}. */
    public static Graph spread(Sketch... members) {
        return graph(
                new FlowRules(List.of(), null, null, null, null, null, Map.of(), true, List.of(), List.of()), members);
    }

    private static Graph graph(FlowRules rules, Sketch... members) {
        var nodes = new ArrayList<NodePlan>();
        var flows = new HashMap<String, FlowPlan>();
        compile("main", rules, List.of(members), nodes, flows);
        return new Graph(new ProjectPlan(nodes, flows, Map.of()), flows.get("main"));
    }

    private static void compile(
            String id, FlowRules rules, List<Sketch> members, List<NodePlan> nodes, Map<String, FlowPlan> flows) {
        var positions = new LinkedHashMap<String, Integer>();
        for (Sketch node : members) {
            String embedded = node.members == null ? null : id + ":" + node.name;
            if (embedded != null) {
                compile(embedded, FlowRules.NONE, node.members, nodes, flows);
            }
            var parents = node.parents.stream().map(positions::get).toList();
            positions.put(node.name, nodes.size());
            nodes.add(new NodePlan(
                    node.name,
                    node.type,
                    parents,
                    node.condition,
                    embedded,
                    "",
                    node.properties,
                    "main.flow",
                    1,
                    node.rules()));
        }
        var all = List.copyOf(positions.values());
        flows.put(id, new FlowPlan(id, false, "main.flow", all, Map.of(), Map.of(), null, List.of(), List.of(), rules));
    }
}
