package dev.sluice.scheduler.event;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.wait.EventReceipt;
import dev.sluice.contracts.wait.EventRequest;
import dev.sluice.flow.wait.EventNames;
import dev.sluice.flow.wait.WaitException;
import dev.sluice.platform.access.Needs;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import dev.sluice.scheduler.catalog.Catalog;
import dev.sluice.scheduler.lease.LeaderOnly;
import dev.sluice.scheduler.loop.RunLoop;
import dev.sluice.scheduler.submit.Confinement;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@LeaderOnly
@Tag(name = "Waits")
class EventController {
    private final RunLoop loop;
    private final Catalog catalog;
    private final EventData data;
    private final Confinement confinement;

    EventController(RunLoop loop, Catalog catalog, EventData data, Confinement confinement) {
        this.loop = loop;
        this.catalog = catalog;
        this.data = data;
        this.confinement = confinement;
    }

    @PostMapping("/api/v1/projects/{project}/events")
    @ResponseStatus(HttpStatus.CREATED)
    @Needs(Permission.EXECUTE)
    @Operation(summary = "Post an event for the project's jobs that wait for it, now or later")
    EventReceipt postEvent(@PathVariable String project, @RequestBody EventRequest request) {
        long id = catalog.project(project).id();
        String name = checked(EventNames::name, request.name());
        String key = request.key() == null ? "" : checked(EventNames::key, request.key());
        Map<String, String> outputs = data.ofRequest(Objects.requireNonNullElse(request.data(), Map.of()));
        String user = Caller.name();
        // Refused now, rather than by the failure of each run that it would meet.
        boolean byAdmin = outputs.isEmpty() ? Caller.isAdmin() : !confinement.admitCaller();
        AuditTrail.describe(("event " + name + " " + key).strip());

        return loop.call((term, now) -> {
            int met = term.duty(PostedEvents.class)
                    .post(new PostedEvents.Event(id, name, key, outputs, user, byAdmin, now));
            return () -> new EventReceipt(now, met);
        });
    }

    private static String checked(UnaryOperator<String> check, String text) {
        try {
            return check.apply(text);
        } catch (WaitException e) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, StringUtils.capitalize(e.getMessage()));
        }
    }
}
