package dev.sluice.scheduler.control;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.run.ClearRequest;
import dev.sluice.contracts.run.MarkRequest;
import dev.sluice.contracts.run.Touched;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.scheduler.lease.LeaderOnly;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.util.List;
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
@RequestMapping("/api/v1/runs/{id}")
@Needs(value = Permission.EXECUTE, on = On.RUN)
@Tag(name = "Runs")
class JobController {
    private final JobCommands jobs;
    private final RunCommands runs;

    JobController(JobCommands jobs, RunCommands runs) {
        this.jobs = jobs;
        this.runs = runs;
    }

    @PostMapping("/clear")
    @Operation(summary = "Run chosen jobs again. A run that has ended goes on.")
    Touched clearJobs(@PathVariable long id, @RequestBody ClearRequest request, Principal user) {
        audit("Cleared", request.jobs(), request.dryRun());
        return jobs.clear(id, request, user.getName());
    }

    @PostMapping("/mark")
    @Operation(summary = "Let chosen jobs count as succeeded or failed, without running them")
    Touched markJobs(@PathVariable long id, @RequestBody MarkRequest request, Principal user) {
        audit("Marked as " + request.status(), request.jobs(), request.dryRun());
        return jobs.mark(id, request, user.getName());
    }

    @PostMapping("/kill-job")
    @Operation(summary = "Stop one job's attempt, which then counts as a failed one")
    Touched killJob(
            @PathVariable long id,
            @RequestParam String job,
            @RequestParam(defaultValue = "false") boolean dryRun,
            Principal user) {
        audit("Killed", List.of(job), dryRun);
        return runs.killJob(id, job, dryRun, user.getName());
    }

    @GetMapping("/retry-preview")
    @Needs(value = Permission.READ, on = On.RUN)
    @Operation(summary = "See which nodes resume or retry-failed would give another chance")
    Touched previewRetry(@PathVariable long id) {
        return jobs.previewRetry(id);
    }

    static void audit(String deed, @Nullable List<String> chosen, boolean dryRun) {
        if (dryRun) {
            AuditTrail.changedNothing();
        } else {
            AuditTrail.describe(
                    deed + ": " + (chosen == null || chosen.isEmpty() ? "all jobs" : String.join(", ", chosen)));
        }
    }
}
