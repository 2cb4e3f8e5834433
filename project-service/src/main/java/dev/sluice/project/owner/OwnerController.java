package dev.sluice.project.owner;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.OwnedJob;
import dev.sluice.platform.access.AccessCheck;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.paging.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Flows")
class OwnerController {
    private final OwnedJobs jobs;
    private final AccessCheck access;

    OwnerController(OwnedJobs jobs, AccessCheck access) {
        this.jobs = jobs;
        this.access = access;
    }

    @GetMapping("/api/v1/jobs")
    @Needs(value = Permission.READ, on = On.LIST)
    @Operation(summary = "Find the jobs whose owner holds this text, in any letter case")
    Page<OwnedJob> findJobsByOwner(
            @RequestParam String owner,
            @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
            @RequestParam(defaultValue = "0") long cursor) {
        return jobs.find(owner, access.reach(Permission.READ), cursor, new Paging(limit));
    }
}
