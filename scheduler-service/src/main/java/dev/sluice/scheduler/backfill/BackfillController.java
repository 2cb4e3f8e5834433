package dev.sluice.scheduler.backfill;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.backfill.BackfillPreview;
import dev.sluice.contracts.backfill.BackfillRequest;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.backfill.BackfillView.Status;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.ChangesNothing;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.paging.Paging;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.backfill.StoredBackfills.Stored;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.submit.Confinement;
import dev.sluice.scheduler.submit.IdempotencyKey;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/backfills")
@Tag(name = "Backfills")
class BackfillController {

    private final BackfillPlanner planner;
    private final StoredBackfills stored;
    private final Catalog catalog;
    private final RunLoop loop;
    private final AccessCheck access;
    private final Confinement confinement;

    BackfillController(
            BackfillPlanner planner,
            StoredBackfills stored,
            Catalog catalog,
            RunLoop loop,
            AccessCheck access,
            Confinement confinement) {
        this.planner = planner;
        this.stored = stored;
        this.catalog = catalog;
        this.loop = loop;
        this.access = access;
        this.confinement = confinement;
    }

    @PostMapping
    @Needs(EXECUTE)
    @LeaderOnly
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Run a flow for a range of dates. A repeat with the same Idempotency-Key gets the same backfill.")
    BackfillView beginBackfill(
            @RequestBody BackfillRequest request,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            Principal user) {
        BackfillView backfill = Optional.ofNullable(key)
                .map(IdempotencyKey::checked)
                .flatMap(given -> stored.submittedWith(user.getName(), given))
                .orElseGet(() -> {
                    BackfillPlan plan = planner.plan(request, user.getName());
                    return loop.call((term, now) -> term.duty(Backfills.class).begin(plan, user.getName(), key, now));
                });
        if (key != null && !isSame(backfill.request(), request)) {
            throw new ApiException(
                    ErrorCode.CONFLICT,
                    "This Idempotency-Key was used for backfill %d, which has another flow or other dates."
                            .formatted(backfill.id()));
        }
        AuditTrail.describe("Began backfill %d of flow '%s', from %s to %s"
                .formatted(backfill.id(), backfill.flow(), request.from(), request.to()));
        return backfill;
    }

    @PostMapping("/preview")
    @Needs(EXECUTE)
    @ChangesNothing
    @Operation(summary = "Check a backfill and list what it would do, without starting it")
    BackfillPreview previewBackfill(@RequestBody BackfillRequest request, Principal user) {
        return planner.preview(planner.plan(request, user.getName()));
    }

    @GetMapping
    @Needs(
            value = {READ, EXECUTE},
            on = On.LIST)
    @Operation(summary = "List backfills, newest first")
    Page<BackfillView> listBackfills(
            @RequestParam @Nullable String project,
            @RequestParam @Nullable String flow,
            @RequestParam @Nullable Boolean unfinished,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam @Nullable Long cursor) {
        var paging = new Paging(limit);
        Long projectId = project == null ? null : catalog.project(project).id();
        List<Stored> found = stored.list(
                access.reach(READ, EXECUTE),
                projectId,
                flow,
                unfinished,
                cursor == null ? Long.MAX_VALUE : cursor,
                paging.rows());
        return paging.page(found, Stored::view, one -> one.backfill().id());
    }

    @GetMapping("/{id}")
    @Needs(
            value = {READ, EXECUTE},
            on = On.BACKFILL)
    @Operation(summary = "Get a backfill, with its progress")
    BackfillView getBackfill(@PathVariable long id) {
        return stored.get(id);
    }

    @PostMapping("/{id}/pause")
    @Needs(value = EXECUTE, on = On.BACKFILL)
    @LeaderOnly
    @Operation(summary = "Let a backfill's runs finish, and start no others")
    BackfillView pauseBackfill(@PathVariable long id, Principal user) {
        return change(id, Status.PAUSED, "paused by " + user.getName());
    }

    @PostMapping("/{id}/resume")
    @Needs(value = EXECUTE, on = On.BACKFILL)
    @LeaderOnly
    @Operation(summary = "Carry on a paused backfill")
    BackfillView resumeBackfill(@PathVariable long id) {
        return change(id, Status.RUNNING, null);
    }

    @PostMapping("/{id}/cancel")
    @Needs(value = EXECUTE, on = On.BACKFILL)
    @LeaderOnly
    @Operation(summary = "Kill a backfill's unfinished runs, and start no others")
    BackfillView cancelBackfill(@PathVariable long id, Principal user) {
        return change(id, Status.CANCELLING, "cancelled by " + user.getName());
    }

    @PostMapping("/{id}/take-over")
    @Needs(value = EXECUTE, on = On.BACKFILL)
    @LeaderOnly
    @Operation(summary = "Become a backfill's owner, in whose name its further runs are submitted")
    BackfillView takeOverBackfill(@PathVariable long id, Principal user) {
        boolean confine = confinement.admitCaller();
        return loop.call((term, now) -> term.duty(Backfills.class).takeOver(id, user.getName(), confine));
    }

    private BackfillView change(long id, Status next, @Nullable String why) {
        return loop.call((term, now) -> term.duty(Backfills.class).change(id, next, why, now));
    }

    private static boolean isSame(BackfillRequest one, BackfillRequest other) {
        return one.run().project().equalsIgnoreCase(other.run().project())
                && one.run().flow().equals(other.run().flow())
                && one.from().equals(other.from())
                && one.to().equals(other.to());
    }
}
