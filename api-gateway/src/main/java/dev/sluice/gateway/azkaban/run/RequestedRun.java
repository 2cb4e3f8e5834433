package dev.sluice.gateway.azkaban.run;

import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.gateway.azkaban.wire.Json;
import dev.sluice.gateway.azkaban.wire.Request;
import java.util.List;
import java.util.function.Supplier;

/**
 * The run that {@code executeFlow} or a schedule call asks for.
 *
 * @param unknown the names of nodes that the flow lacks, which were left out
 */
public record RequestedRun(RunRequest run, List<String> unknown) {

    /** @param graph asked for only if the request names nodes */
    public static RequestedRun in(Request request, String project, String flow, Supplier<FlowGraph> graph) {
        var options = ExecutionOptions.in(request);
        var nodes = KnownNodes.of(options, options.namesNodes() ? graph.get().nodes() : List.of());
        return new RequestedRun(
                new RunRequest(
                        project,
                        flow,
                        null,
                        options.parameters(),
                        nodes.properties(),
                        nodes.disabled(),
                        options.failureAction(),
                        options.overlap(),
                        options.notifications(),
                        null,
                        null,
                        nodes.deadlines(),
                        false),
                nodes.unknown());
    }

    public Json warnIn(Json reply) {
        return unknown.isEmpty()
                ? reply
                : reply.put("warn", "Ignored unknown job names: " + String.join(", ", unknown));
    }
}
