package dev.sluice.project.flows;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;

import dev.sluice.contracts.project.FlowGraph;
import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.FlowView;
import dev.sluice.contracts.project.JobOverride;
import dev.sluice.contracts.project.JobView;
import dev.sluice.platform.access.Needs;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/projects/{project}/flows")
@Tag(name = "Flows", description = "As of the current version. `job` is a path, such as `sub:load`.")
class FlowController {
    private final Flows flows;
    private final Jobs jobs;

    FlowController(Flows flows, Jobs jobs) {
        this.flows = flows;
        this.jobs = jobs;
    }

    @GetMapping
    @Needs(READ)
    @Operation(summary = "List a project's flows, with their locks and e-mail lists")
    List<FlowView> listFlows(@PathVariable String project) {
        return flows.list(project);
    }

    @GetMapping("/graph")
    @Needs({READ, EXECUTE, SCHEDULE})
    @Operation(summary = "Get a flow's nodes and dependencies, with embedded flows unfolded")
    FlowGraph getFlowGraph(@PathVariable String project, @RequestParam String flow) {
        return flows.graph(project, flow);
    }

    @GetMapping("/lock")
    @Needs(READ)
    @Operation(summary = "See whether a flow is locked")
    FlowLock getFlowLock(@PathVariable String project, @RequestParam String flow) {
        return flows.lockOf(project, flow);
    }

    @PutMapping("/lock")
    @Needs(ADMIN)
    @Operation(summary = "Lock a flow against new runs, or unlock it", description = "A lock survives uploads.")
    FlowLock setFlowLock(@PathVariable String project, @RequestParam String flow, @RequestBody FlowLock lock) {
        return flows.setLock(project, flow, lock);
    }

    @GetMapping("/job")
    @Needs(READ)
    @Operation(summary = "Get a job's own and inherited properties, and its override")
    JobView getJob(@PathVariable String project, @RequestParam String flow, @RequestParam String job) {
        return jobs.get(project, flow, job);
    }

    @PutMapping("/job/override")
    @Needs(WRITE)
    @Operation(
            summary = "Replace all of a job's own properties until the next upload",
            description = "It holds in every flow that has the job, and never changes the graph.")
    JobView overrideJob(
            @PathVariable String project,
            @RequestParam String flow,
            @RequestParam String job,
            @RequestBody JobOverride override) {
        return jobs.override(project, flow, job, override.properties());
    }

    @DeleteMapping("/job/override")
    @Needs(WRITE)
    @Operation(summary = "Give a job back its uploaded properties")
    JobView removeJobOverride(@PathVariable String project, @RequestParam String flow, @RequestParam String job) {
        return jobs.removeOverride(project, flow, job);
    }
}
