package dev.sluice.cli.azkaban;

import dev.sluice.cli.remote.Route;
import dev.sluice.contracts.imports.ImportedRun;
import dev.sluice.contracts.imports.ImportedRun.Attempt;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.plan.Graph;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The runs of one flow. */
public final class Executions {
    private static final Set<String> ENDED =
            Set.of("SUCCEEDED", "FAILED", "KILLED", "CANCELLED", "SKIPPED", "FAILED_SUCCEEDED", "EXECUTION_STOPPED");

    private final Session session;
    private final AzkabanProject project;
    private final String flow;

    Executions(Session session, AzkabanProject project, String flow) {
        this.session = session;
        this.project = project;
        this.flow = flow;
    }

    /** Queued ones too. */
    public List<String> unfinished() {
        Route call = new Route("/executor?ajax=getRunning").with("project", project.name());
        return Azkaban.strings(session.ajax(call.with("flow", flow)).path("execIds"));
    }

    /** By Azkaban's clock. */
    public Optional<Instant> lastSubmitted() {
        return latest(1).valueStream().findFirst().map(run -> time(run, "submitTime"));
    }

    public List<Long> endedAmongLast(int count) {
        return latest(count)
                .valueStream()
                .filter(run -> ENDED.contains(run.path("status").asString()))
                .map(run -> run.path("execId").asLong())
                .toList();
    }

    /** Empty if it has not ended after all. */
    public Optional<ImportedRun> read(long execution, Graph graph) {
        JsonNode run = session.ajax(new Route("/executor?ajax=fetchexecflow").with("execid", execution));
        if (!ENDED.contains(run.path("status").asString())) {
            return Optional.empty();
        }
        JsonNode options = session.ajax(new Route("/executor?ajax=flowInfo").with("execid", execution));
        Instant submitted =
                Instant.ofEpochMilli(Math.max(0, run.path("submitTime").asLong()));
        Instant ended = Objects.requireNonNullElse(time(run, "endTime"), submitted);
        var attempts = new ArrayList<Attempt>();
        collect(run, "", ended, attempts);
        return Optional.of(new ImportedRun(
                execution,
                new Options(graph, ignored -> {}).ofExecution(project.name(), flow, options),
                run.path("submitUser").asString(""),
                submitted,
                status(run),
                time(run, "startTime"),
                ended,
                attempts));
    }

    private JsonNode latest(int count) {
        return session.ajax(project.call("fetchFlowExecutions")
                        .with("flow", flow)
                        .with("start", 0)
                        .with("length", count))
                .path("executions");
    }

    /** The JSON parser bounds the depth. */
    private static void collect(JsonNode container, String prefix, Instant runEnded, List<Attempt> attempts) {
        for (JsonNode node : container.path("nodes")) {
            String path = prefix + node.path("id").asString();
            node.path("pastAttempts").forEach(past -> attempts.add(attempt(path, past, runEnded)));
            attempts.add(attempt(path, node, runEnded));
            collect(node, path + ":", runEnded, attempts);
        }
    }

    private static Attempt attempt(String path, JsonNode node, Instant runEnded) {
        return new Attempt(
                path,
                node.path("attempt").asInt(0),
                status(node),
                time(node, "startTime"),
                Objects.requireNonNullElse(time(node, "endTime"), runEnded));
    }

    /** There, a run that has ended can still have jobs that have not. */
    private static Status status(JsonNode node) {
        String name = node.path("status").asString();
        return switch (name) {
            case "SUCCEEDED", "FAILED", "KILLED", "SKIPPED", "FAILED_SUCCEEDED" -> Status.valueOf(name);
            case "DISABLED" -> Status.SKIPPED;
            case "FAILED_FINISHING" -> Status.FAILED;
            case "RUNNING", "KILLING", "PAUSED", "EXECUTION_STOPPED" -> Status.KILLED;
            default -> Status.CANCELLED;
        };
    }

    private static @Nullable Instant time(JsonNode node, String field) {
        long millis = node.path(field).asLong(-1);
        return millis <= 0 ? null : Instant.ofEpochMilli(millis);
    }
}
