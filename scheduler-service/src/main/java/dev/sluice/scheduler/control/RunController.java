package dev.sluice.scheduler.control;

import static dev.sluice.contracts.access.Permission.EXECUTE;

import dev.sluice.contracts.run.ResumeRequest;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.contracts.run.RunView;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.submit.IdempotencyKey;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.security.Principal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@RequestMapping("/api/v1/runs")
@Tag(name = "Runs")
class RunController {

    private final RunCommands commands;

    RunController(RunCommands commands) {
        this.commands = commands;
    }

    @PostMapping
    @Needs(EXECUTE)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Run a flow. A repeat with the same Idempotency-Key gets the same run.")
    RunView submitRun(
            @RequestBody RunRequest request,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            Principal user) {
        return audited(commands.submit(request, user.getName(), key));
    }

    @PostMapping("/{id}/rerun")
    @Needs(value = EXECUTE, on = On.RUN)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Start a new run of the current version with this run's options and logical date")
    RunView rerun(
            @PathVariable long id,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            Principal user) {
        return audited(commands.rerun(id, user.getName(), key));
    }

    @PostMapping("/{id}/kill")
    @Needs(value = EXECUTE, on = On.RUN)
    @Operation(summary = "Kill a run. It is KILLING until the last of its processes is gone.")
    RunView killRun(@PathVariable long id, Principal user) {
        return commands.kill(id, user.getName());
    }

    @PostMapping("/{id}/pause")
    @Needs(value = EXECUTE, on = On.RUN)
    @Operation(summary = "Let a run's running jobs finish, and start no others")
    RunView pauseRun(@PathVariable long id, Principal user) {
        return commands.pause(id, user.getName());
    }

    @PostMapping("/{id}/unpause")
    @Needs(value = EXECUTE, on = On.RUN)
    @Operation(summary = "Undo a pause. Unlike resume, this never revives a run that has ended.")
    RunView unpauseRun(@PathVariable long id) {
        return commands.unpause(id);
    }

    @PostMapping("/{id}/resume")
    @Needs(value = EXECUTE, on = On.RUN)
    @Operation(summary = "Carry on a paused run, or an ended one from where it failed")
    RunView resumeRun(
            @PathVariable long id, @RequestBody(required = false) @Nullable ResumeRequest request, Principal user) {
        return commands.resume(id, Objects.requireNonNullElse(request, new ResumeRequest(false, null)), user.getName());
    }

    @PostMapping("/{id}/retry-failed")
    @Needs(value = EXECUTE, on = On.RUN)
    @Operation(summary = "Give the failed jobs of a run that has not ended another attempt")
    RunView retryFailedJobs(@PathVariable long id) {
        return commands.retryFailed(id);
    }

    private static RunView audited(RunView run) {
        AuditTrail.describe("Submitted run " + run.id() + " of flow '" + run.flow() + "'");
        return run;
    }
}
