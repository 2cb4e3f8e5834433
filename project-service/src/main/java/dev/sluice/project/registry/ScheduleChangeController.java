package dev.sluice.project.registry;

import dev.sluice.contracts.project.ScheduleChange;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.trust.CalledBy;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ScheduleChangeController {
    private final ProjectLog log;

    ScheduleChangeController(ProjectLog log) {
        this.log = log;
    }

    @PostMapping("/internal/v1/projects/{id}/schedule-changes")
    @CalledBy(Service.SCHEDULER)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Transactional
    void recordScheduleChange(@PathVariable long id, @RequestBody ScheduleChange change) {
        log.record(id, change);
    }
}
