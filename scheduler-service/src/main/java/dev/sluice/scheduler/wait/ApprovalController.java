package dev.sluice.scheduler.wait;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.wait.ApprovalRequest;
import dev.sluice.contracts.wait.ApprovalView;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.access.Reach;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.history.RunHistory;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@RequestMapping("/api/v1")
@Tag(name = "Waits")
class ApprovalController {
    private static final int LONGEST_COMMENT = 2000;
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,18}):(.*)");

    private final RunLoop loop;
    private final Catalog catalog;
    private final RunHistory history;
    private final AccessCheck access;

    ApprovalController(RunLoop loop, Catalog catalog, RunHistory history, AccessCheck access) {
        this.loop = loop;
        this.catalog = catalog;
        this.history = history;
        this.access = access;
    }

    @GetMapping("/approvals")
    @Needs(value = READ, on = On.LIST)
    @Operation(summary = "List the jobs that are waiting for approval, oldest run first")
    Page<ApprovalView> listApprovals(
            @RequestParam(required = false) @Nullable String project,
            @RequestParam(defaultValue = "0:") String cursor,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit) {
        var paging = new Paging(limit);
        Reach shown = project == null
                ? access.reach(READ)
                : new Reach(List.of(catalog.project(project).id()));
        Approvals.Place last = placeOf(cursor);
        Approver caller = caller();
        return loop.call((term, now) -> {
            List<ApprovalView> found = term.duty(Approvals.class).after(last, shown::includes, paging.rows(), caller);
            return () -> paging.page(found, view -> view, view -> view.run() + ":" + view.job());
        });
    }

    @PostMapping("/runs/{id}/approve")
    @Needs(
            value = {EXECUTE, READ},
            on = On.RUN)
    @Operation(summary = "Let a job that waits for approval pass. One that names no approvers needs EXECUTE.")
    RunView approve(@PathVariable long id, @RequestBody ApprovalRequest request) {
        return decide(id, request, true);
    }

    @PostMapping("/runs/{id}/reject")
    @Needs(
            value = {EXECUTE, READ},
            on = On.RUN)
    @Operation(summary = "Fail a job that waits for approval. One that names no approvers needs EXECUTE.")
    RunView reject(@PathVariable long id, @RequestBody ApprovalRequest request) {
        return decide(id, request, false);
    }

    private RunView decide(long run, ApprovalRequest request, boolean approved) {
        String comment = Objects.toString(request.comment(), "").strip();
        if (comment.length() > LONGEST_COMMENT) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "The comment is longer than %d characters.".formatted(LONGEST_COMMENT));
        }
        String project = history.run(run).project();
        var place = new Approvals.Place(run, request.job());
        Approver caller = caller();
        AuditTrail.describe("job " + request.job());
        Optional<List<String>> others = loop.call((term, now) -> {
            Approvals approvals = term.duty(Approvals.class);
            List<String> approvers = approvals.approversOf(place);
            boolean decided = approvals.decide(place, approved, comment, caller, now);
            return () -> decided ? Optional.empty() : Optional.of(approvers);
        });
        if (others.isPresent()) {
            throw refusal(others.get(), project);
        }
        return history.run(run).view();
    }

    private static ApiException refusal(List<String> approvers, String project) {
        return approvers.isEmpty()
                ? AccessCheck.refusal(
                        "This approval names nobody, so it needs EXECUTE in project '%s'.".formatted(project),
                        Map.of("needs", EXECUTE.name(), "project", project))
                : AccessCheck.refusal(
                        "Only %s may decide this, and with an API token only if its scope has EXECUTE."
                                .formatted(String.join(" or ", approvers)),
                        Map.of());
    }

    private Approver caller() {
        return new Approver(Caller.identity(), access.reach(EXECUTE));
    }

    private static Approvals.Place placeOf(String cursor) {
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches()) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "'cursor' has to be the 'next' of an earlier page.");
        }
        return new Approvals.Place(Long.parseLong(parts.group(1)), parts.group(2));
    }
}
