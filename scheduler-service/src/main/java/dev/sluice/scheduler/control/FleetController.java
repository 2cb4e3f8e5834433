package dev.sluice.scheduler.control;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;

import dev.sluice.contracts.run.Dispatch;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.access.On;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@Tag(name = "Executors")
class FleetController {
    private final RunLoop loop;

    FleetController(RunLoop loop) {
        this.loop = loop;
    }

    @GetMapping("/api/v1/dispatch")
    @Needs(
            value = {READ, WRITE, EXECUTE, SCHEDULE},
            on = On.ANYWHERE)
    @Operation(summary = "See whether submitted runs are kept from beginning")
    Dispatch getDispatch() {
        return loop.call((term, now) -> () -> new Dispatch(term.isDispatchPaused()));
    }

    @PutMapping("/api/v1/dispatch")
    @Needs(value = ADMIN, on = On.SERVER)
    @Operation(summary = "Keep submitted runs from beginning, or let them")
    Dispatch setDispatch(@RequestBody Dispatch dispatch) {
        AuditTrail.describe(dispatch.paused() ? "Kept runs from beginning" : "Let runs begin");
        return loop.call((term, now) -> {
            term.pauseDispatch(dispatch.paused());
            return () -> dispatch;
        });
    }
}
