package dev.sluice.scheduler.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.catalog.Receipt;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.trust.CalledBy;
import dev.sluice.scheduler.access.DeliveredGrants;
import dev.sluice.scheduler.capacity.CapacityWarnings;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.catalog.VersionId;
import dev.sluice.scheduler.dependency.Dependencies;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.schedule.ScheduleBook;
import java.util.ArrayList;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Where the project service delivers its changes. */
@RestController
@LeaderOnly
@RequestMapping("/internal/v1/projects/{id}")
@CalledBy(Service.PROJECT)
class CatalogController {
    private final Catalog catalog;
    private final RunLoop loop;
    private final ScheduleBook schedules;
    private final CapacityWarnings capacity;
    private final DeliveredGrants grants;
    private final Dependencies dependencies;

    CatalogController(
            Catalog catalog,
            RunLoop loop,
            ScheduleBook schedules,
            CapacityWarnings capacity,
            DeliveredGrants grants,
            Dependencies dependencies) {
        this.catalog = catalog;
        this.loop = loop;
        this.schedules = schedules;
        this.capacity = capacity;
        this.grants = grants;
        this.dependencies = dependencies;
    }

    @PutMapping("/plans/{version}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void putPlan(@PathVariable long id, @PathVariable int version, @RequestBody byte[] plan) {
        catalog.storePlan(new VersionId(id, version), new String(plan, UTF_8));
    }

    @PutMapping
    Receipt putProject(@PathVariable long id, @RequestBody ProjectState state) {
        catalog.store(state);
        grants.projectChanged();
        loop.call((term, now) -> {
            term.projectChanged(id, now);
            return () -> state;
        });
        var warnings = new ArrayList<>(schedules.warnings(id));
        warnings.addAll(capacity.of(id));
        warnings.addAll(dependencies.warnings(id));
        return new Receipt(warnings);
    }

    @GetMapping("/versions-in-use")
    List<Integer> versionsInUse(@PathVariable long id) {
        return catalog.versionsInUse(id);
    }
}
