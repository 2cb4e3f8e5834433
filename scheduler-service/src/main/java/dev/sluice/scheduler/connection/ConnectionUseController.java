package dev.sluice.scheduler.connection;

import static dev.sluice.contracts.access.Permission.WRITE;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.secret.ConnectionTestResult;
import dev.sluice.contracts.secret.QueryRequest;
import dev.sluice.contracts.secret.QueryResult;
import dev.sluice.flow.engine.AttemptResult;
import dev.sluice.flow.engine.AttemptResult.Outcome;
import dev.sluice.flow.secret.ConnectionTasks;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.Project;
import dev.sluice.scheduler.errand.ErrandCalls;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.secret.ProjectValues;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly(slow = true)
@Needs(WRITE)
@RequestMapping("/api/v1/projects/{project}/connections/{name}")
@Tag(name = "Connections")
class ConnectionUseController {
    /** A little more than a client waits for a server. */
    private static final Duration TIME_TO_CONNECT = Duration.ofSeconds(35);

    /** Half of what an executor runs without a slot, so that the checks of waits always have room. */
    private static final int MOST_AT_ONCE = 8;

    private final Catalog catalog;
    private final ProjectValues values;
    private final ErrandCalls errands;
    private final Queries queries;
    private final Semaphore room = new Semaphore(MOST_AT_ONCE);

    ConnectionUseController(Catalog catalog, ProjectValues values, ErrandCalls errands, Queries queries) {
        this.catalog = catalog;
        this.values = values;
        this.errands = errands;
        this.queries = queries;
    }

    @PostMapping("/test")
    @Operation(
            summary = "Have an executor connect and log in. A connection that does not work is a reply, not an error.")
    ConnectionTestResult testConnection(@PathVariable String project, @PathVariable String name) {
        Project owner = catalog.project(project);
        String type = ConnectionTasks.testOf(kindOf(owner, name));
        AttemptResult result = run(owner, type, Map.of("connection", name), TIME_TO_CONNECT);
        return result.outcome() == Outcome.SUCCEEDED
                ? new ConnectionTestResult(true, result.outputs().getOrDefault("message", "It works."))
                : new ConnectionTestResult(false, reasonOf(result));
    }

    @PostMapping("/query")
    @Operation(summary = "Have an executor run one read-only statement on a jdbc connection")
    QueryResult queryConnection(
            @PathVariable String project, @PathVariable String name, @RequestBody QueryRequest request) {
        AuditTrail.describe("on %s: %s".formatted(name, request.sql()));
        Project owner = catalog.project(project);
        String kind = kindOf(owner, name);
        if (!kind.equals("jdbc")) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "A query needs a jdbc connection, and '%s' is %s.".formatted(name, kind));
        }
        AttemptResult result = run(
                owner,
                ConnectionTasks.QUERY,
                queries.taskOf(name, request),
                TIME_TO_CONNECT.plusSeconds(queries.secondsOf(request)));
        if (result.outcome() != Outcome.SUCCEEDED) {
            AuditTrail.keepIfItFails();
            throw new ApiException(ErrorCode.QUERY_FAILED, reasonOf(result));
        }
        return queries.resultOf(result.outputs());
    }

    private String kindOf(Project project, String name) {
        String kind = values.connections(project.id()).get(name);
        if (kind == null) {
            throw new ApiException(
                    ErrorCode.NOT_FOUND, "The project '%s' has no connection '%s'.".formatted(project.name(), name));
        }
        return kind;
    }

    private AttemptResult run(Project project, String type, Map<String, String> properties, Duration limit) {
        if (!room.tryAcquire()) {
            throw new ApiException(
                    ErrorCode.UNAVAILABLE,
                    "The limit of %d queries and tests at once is reached. Try again shortly.".formatted(MOST_AT_ONCE));
        }
        try {
            AttemptResult result = errands.run(project, Caller.name(), type, properties, limit);
            if (result.outcome() == Outcome.LOST) {
                throw new ApiException(ErrorCode.UNAVAILABLE, reasonOf(result));
            }
            return result;
        } finally {
            room.release();
        }
    }

    private static String reasonOf(AttemptResult result) {
        return requireNonNullElse(result.reason(), "It failed without a word.");
    }
}
