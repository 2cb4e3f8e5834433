package dev.sluice.scheduler.capacity;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.capacity.PoolRequest;
import dev.sluice.contracts.capacity.PoolView;
import dev.sluice.flow.admission.Census;
import dev.sluice.flow.admission.Job;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.scheduler.fleet.StoredCapacity;
import dev.sluice.scheduler.fleet.StoredCapacity.PoolRow;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@RequestMapping("/api/v1/pools")
@Tag(name = "Capacity")
class PoolController {
    private static final int LONGEST_DESCRIPTION = 1000;

    private final RunLoop loop;
    private final AccessCheck access;
    private final StoredCapacity stored;
    private final CapacityChanges changes;

    PoolController(RunLoop loop, AccessCheck access, StoredCapacity stored, CapacityChanges changes) {
        this.loop = loop;
        this.access = access;
        this.stored = stored;
        this.changes = changes;
    }

    @GetMapping
    @Needs(value = READ, on = On.ANYWHERE)
    @Operation(summary = "List the pools by name, with the jobs that hold them and wait for them")
    List<PoolView> listPools() {
        return views(stored.pools());
    }

    @GetMapping("/{name}")
    @Needs(value = READ, on = On.ANYWHERE)
    @Operation(summary = "Get a pool")
    PoolView getPool(@PathVariable String name) {
        return views(List.of(find(name))).get(0);
    }

    @PutMapping("/{name}")
    @Needs(value = ADMIN, on = On.SERVER)
    @Operation(summary = "Make or resize a pool. Waiting jobs follow at once, and running ones go on.")
    PoolView savePool(@PathVariable String name, @RequestBody PoolRequest request) {
        String description = requireNonNullElse(request.description(), "");
        if (request.slots() < 0) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST, "slots must be 0 or more, but is %d.".formatted(request.slots()));
        }
        if (description.length() > LONGEST_DESCRIPTION) {
            throw new ApiException(
                    ErrorCode.INVALID_REQUEST,
                    "The description is over the limit of %d characters.".formatted(LONGEST_DESCRIPTION));
        }
        var pool = new PoolRow(
                CapacityChanges.nameOf("pool", name),
                request.slots(),
                Boolean.TRUE.equals(request.perExecutor()),
                description);
        AuditTrail.describe(
                "pool %s: %d slots%s".formatted(pool.name(), pool.slots(), pool.perExecutor() ? " per executor" : ""));
        changes.save(pool);
        return views(List.of(pool)).get(0);
    }

    @DeleteMapping("/{name}")
    @Needs(value = ADMIN, on = On.SERVER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a pool. Its running jobs go on, and the others wait until it exists again.")
    void deletePool(@PathVariable String name) {
        changes.deletePool(find(name).name());
    }

    private PoolRow find(String name) {
        return stored.pool(CapacityChanges.nameOf("pool", name))
                .orElseThrow(
                        () -> new ApiException(ErrorCode.POOL_NOT_FOUND, "There is no pool '%s'.".formatted(name)));
    }

    private List<PoolView> views(List<PoolRow> pools) {
        var lister = JobLister.forCaller(access);
        return loop.call((term, now) -> () -> {
            Census census = term.census();
            Map<String, List<Job>> atWork = byPool(census.atWork());
            Map<String, List<Job>> waiting = byPool(census.waiting());
            return pools.stream()
                    .map(pool -> new PoolView(
                            pool.name(),
                            pool.slots(),
                            pool.perExecutor(),
                            pool.description(),
                            term.capacity().slotsUsedOf(pool.name()),
                            lister.list(atWork.getOrDefault(pool.name(), List.of())),
                            lister.list(waiting.getOrDefault(pool.name(), List.of()))))
                    .toList();
        });
    }

    private static Map<String, List<Job>> byPool(List<Job> jobs) {
        var byPool = new HashMap<String, List<Job>>();
        for (Job job : jobs) {
            job.demand()
                    .pools()
                    .forEach((pool, slots) -> byPool.computeIfAbsent(pool, key -> new ArrayList<>())
                            .add(job));
        }
        return byPool;
    }
}
