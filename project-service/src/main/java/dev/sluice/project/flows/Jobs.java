package dev.sluice.project.flows;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.JobView;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.properties.Layer;
import dev.sluice.flow.properties.Property;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.project.content.CurrentPlans;
import dev.sluice.project.registry.Project;
import dev.sluice.project.registry.ProjectLog;
import dev.sluice.project.registry.Projects;
import dev.sluice.project.version.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Shows and overrides the properties of jobs. */
@Service
class Jobs {
    private final Projects projects;
    private final Flows flows;
    private final CurrentPlans plans;
    private final Overrides overrides;
    private final ProjectLog log;

    private record Job(Version version, Graph graph, Node node) {}

    Jobs(Projects projects, Flows flows, CurrentPlans plans, Overrides overrides, ProjectLog log) {
        this.projects = projects;
        this.flows = flows;
        this.plans = plans;
        this.overrides = overrides;
        this.log = log;
    }

    JobView get(String name, String flowId, String path) {
        Job job = find(projects.named(name), flowId, path);
        return view(job, overrides.find(job.version(), job.node()).orElse(null));
    }

    JobView override(String name, String flowId, String path, Map<String, String> properties) {
        return projects.changeAndDeliver(name, project -> {
            Job job = find(project, flowId, path);
            overrides.put(job.version(), job.node(), properties);
            job.version().confineIf(!Caller.isAdmin());
            project.revise();
            // The values stay out of the log, because they may be passwords.
            log.record(
                    project, ProjectEvent.Type.JOB_OVERRIDE, "Overrode job '%s' of flow '%s'".formatted(path, flowId));
            return view(job, properties);
        });
    }

    JobView removeOverride(String name, String flowId, String path) {
        return projects.changeAndDeliver(name, project -> {
            Job job = find(project, flowId, path);
            if (overrides.remove(job.version(), job.node())) {
                project.revise();
                log.record(
                        project,
                        ProjectEvent.Type.JOB_OVERRIDE,
                        "Removed the override of job '%s' of flow '%s'".formatted(path, flowId));
            }
            return view(job, null);
        });
    }

    private Job find(Project project, String flowId, String path) {
        CurrentFlow flow = flows.find(project, flowId);
        Graph graph = plans.graph(project.id(), flow.version().content(), flow.plan());
        Node node = graph.find(path)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.JOB_NOT_FOUND,
                        "Flow '%s' has no job '%s'. A job inside an embedded flow is written as node:job."
                                .formatted(flowId, path)));
        return new Job(flow.version(), graph, node);
    }

    private static JobView view(Job job, @Nullable Map<String, String> override) {
        NodePlan plan = job.node().plan();
        return new JobView(
                job.node().path(),
                plan.name(),
                plan.type(),
                plan.file(),
                plan.line(),
                plan.properties(),
                override,
                inherited(job.graph(), job.node()));
    }

    private static List<Property> inherited(Graph graph, Node node) {
        var layers = new ArrayList<>(graph.project().inheritedIn(node.plan().folder()));
        layers.add(Layer.of(graph.flow().file(), graph.flow().config()));
        layers.add(Layer.of("param.override", graph.flow().parameters()));
        int outermost = layers.size();
        for (Node outer = node.container(); outer != null; outer = outer.container()) {
            NodePlan plan = outer.plan();
            layers.add(outermost, Layer.of(plan.file() + ":" + plan.line(), plan.properties()));
        }
        var winners = new TreeMap<String, Property>();
        for (Layer layer : layers) {
            layer.values().forEach((key, value) -> winners.put(key, new Property(key, value, layer.source())));
        }
        return List.copyOf(winners.values());
    }
}
