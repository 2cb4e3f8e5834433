package dev.sluice.scheduler.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.flow.plan.FlowPlan;
import dev.sluice.flow.plan.Graph;
import dev.sluice.flow.plan.NodePlan;
import dev.sluice.flow.plan.ProjectPlan;
import dev.sluice.flow.properties.Layer;
import dev.sluice.platform.problem.ApiException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** What never changes about one version of a project. */
public final class Version {
    private static final int CACHED_NODES = 200_000;

    /** @param digest the SHA-256 of its archive */
    public record Upload(long projectId, int version, String digest, String uploadedBy, Instant uploadedAt) {}

    private final Upload upload;
    private final ProjectPlan plan;
    private final boolean namesProxyUser;
    private final Cache<String, Graph> graphs = Caffeine.newBuilder()
            .maximumWeight(CACHED_NODES)
            .<String, Graph>weigher((flow, graph) -> graph.nodes().size())
            .executor(Runnable::run)
            .build();

    Version(Upload upload, ProjectPlan plan) {
        this.upload = upload;
        this.plan = plan;
        this.namesProxyUser = Stream.of(
                        plan.nodes().stream().map(NodePlan::properties),
                        plan.flows().values().stream().flatMap(flow -> Stream.of(flow.config(), flow.parameters())),
                        plan.sharedProperties().values().stream()
                                .flatMap(List::stream)
                                .map(Layer::values))
                .flatMap(keys -> keys)
                .anyMatch(keys -> keys.containsKey(RunAs.PROXY_USER));
    }

    public VersionId id() {
        return new VersionId(upload.projectId(), upload.version());
    }

    public Upload upload() {
        return upload;
    }

    public ProjectPlan plan() {
        return plan;
    }

    /** Whether any of its files sets {@code user.to.proxy}. */
    public boolean namesProxyUser() {
        return namesProxyUser;
    }

    public Graph graph(String flow) {
        FlowPlan found = plan.flow(flow)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.FLOW_NOT_FOUND,
                        "Version %d of the project has no flow '%s'.".formatted(upload.version(), flow)));
        return graphs.get(flow, id -> new Graph(plan, found));
    }

    int size() {
        return plan.nodes().size();
    }
}
