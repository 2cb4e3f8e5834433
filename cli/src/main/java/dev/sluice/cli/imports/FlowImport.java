package dev.sluice.cli.imports;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.sluice.cli.azkaban.AzkabanProject;
import dev.sluice.cli.azkaban.AzkabanProject.Job;
import dev.sluice.cli.imports.Merge.Thing;
import dev.sluice.cli.remote.Route;
import dev.sluice.cli.remote.Server;
import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.project.JobView;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's zip, with the overrides of its jobs and the locks of its flows. */
final class FlowImport {
    private static final Thing ZIP = new Thing("zip", "");

    private final Move move;
    private final Server server;
    private final AzkabanProject theirs;
    private final String name;
    private final Upload upload;
    private final Merge merge;
    private final Findings findings;

    /** Positions in the plan. A job can be in many flows, and has one override. */
    private final Set<Integer> seen = new HashSet<>();

    /** The current version, if it is Azkaban's zip. In a dry run that may be still to come. */
    private @Nullable Integer holder;

    FlowImport(Move move, AzkabanProject theirs, Upload upload, Merge merge, Findings findings) {
        this.move = move;
        this.server = move.sluice().server();
        this.theirs = theirs;
        this.name = theirs.name();
        this.upload = upload;
        this.merge = merge;
        this.findings = findings;
    }

    /**
     * @param version Sluice's current one
     * @return the flows that both sides have now
     */
    List<String> run(@Nullable Integer version) {
        if (upload.flows().isEmpty()) {
            return List.of();
        }
        String present = version == null ? null : version(version).version().digest();
        boolean isThere = upload.digest().equals(present);
        // A new version would drop them.
        boolean keepsOverrides = version != null && !isThere && hasOverridesOfItsOwn();
        boolean same = merge.offer(
                ZIP, upload.digest(), keepsOverrides ? List.of("overridden", present) : present, this::send);
        if (isThere) {
            holder = version;
        }

        Map<String, Boolean> locks = version == null && holder == null
                ? Map.of()
                : ourFlows().collect(toMap(FlowView::id, flow -> flow.lock().locked()));
        List<String> shared = upload.flows().stream()
                .filter(flow -> upload.graph(flow).isPresent() && (same || locks.containsKey(flow)))
                .toList();
        upload.flows().stream()
                .filter(flow -> upload.graph(flow).isEmpty())
                .forEach(flow -> findings.fail("Azkaban has a flow '%s' that Sluice does not find in the zip.", flow));
        for (String flow : shared) {
            if (same) {
                jobs(flow, upload.graph(flow).orElseThrow());
            }
            boolean locked = theirs.isLocked(flow);
            merge.offer(
                    new Thing("lock", "of flow '%s'".formatted(flow)),
                    locked ? true : null,
                    locks.getOrDefault(flow, false) ? true : null,
                    () -> move.sluice().put(route("/lock", flow), new FlowLock(locked, null)));
        }
        return shared;
    }

    private void send() {
        Route route = Route.to("/projects/{}/versions", name).with("fileName", upload.fileName());
        VersionReport report = server.upload(route, upload.file(), sent -> {}, VersionReport.class);
        holder = report.version().number();
        report.warnings().forEach(findings::add);
    }

    private void jobs(String flow, Graph graph) {
        List<Job> jobs = theirs.jobs(flow);
        Optional<String> odd = firstDifference(graph, jobs);
        odd.ifPresent(job -> findings.warn("Flow '%s' has another graph in Sluice, at job '%s'.", flow, job));
        for (Job job : jobs) {
            if (graph.find(job.path()).filter(node -> seen.add(node.position())).isEmpty()) {
                continue;
            }
            var thing =
                    new Thing("override", "of job '%s' in flow '%s' of version %s".formatted(job.path(), flow, holder));
            Map<String, String> wanted = theirs.override(job).orElse(null);
            if (wanted != null || merge.hasWritten(thing)) {
                Route route = route("/job/override", flow).with("job", job.path());
                Runnable write = wanted == null
                        ? () -> server.delete(route)
                        : () -> move.sluice().put(route, new JobOverride(wanted));
                merge.offer(thing, wanted, holder == null ? null : ourOverride(flow, job.path()), write);
            }
        }
    }

    /** The waits that a trigger's dependencies have become are no jobs in Azkaban. */
    private static Optional<String> firstDifference(Graph graph, List<Job> jobs) {
        Map<String, Set<String>> theirs = jobs.stream().collect(toMap(Job::path, Job::parents, (a, b) -> a));
        Map<String, Set<String>> ours = graph.nodes().stream()
                .filter(node -> !node.isRoot() && isIn(theirs, node))
                .collect(toMap(
                        Node::path,
                        node -> node.parents().stream()
                                .filter(parent -> isIn(theirs, parent))
                                .map(Node::name)
                                .collect(toSet())));
        return Stream.concat(theirs.keySet().stream(), ours.keySet().stream())
                .filter(path -> !Objects.equals(theirs.get(path), ours.get(path)))
                .sorted()
                .findFirst();
    }

    private static boolean isIn(Map<String, ?> theirs, Node node) {
        return !node.plan().type().equals(Node.WAIT) || theirs.containsKey(node.path());
    }

    private boolean hasOverridesOfItsOwn() {
        return ourFlows()
                .anyMatch(flow -> server.get(route("/graph", flow.id()), FlowGraph.class).nodes().stream()
                        .map(node -> ourOverride(flow.id(), node.path()))
                        .anyMatch(keys -> keys != null && !merge.isOwn(keys)));
    }

    private @Nullable Map<String, String> ourOverride(String flow, String job) {
        return server.get(route("/job", flow).with("job", job), JobView.class).override();
    }

    private Stream<FlowView> ourFlows() {
        return server.list(Route.to("/projects/{}/flows", name), FlowView.class).stream();
    }

    private VersionReport version(int number) {
        return server.get(Route.to("/projects/{}/versions/{}", name, number), VersionReport.class);
    }

    private Route route(String below, String flow) {
        return Route.to("/projects/{}/flows" + below, name).with("flow", flow);
    }
}
