package dev.sluice.scheduler.schedule;

import dev.sluice.contracts.project.ScheduleChange;
import dev.sluice.platform.audit.AuditTrail;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.problem.ApiException;
import java.security.Principal;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/**
 * Tells projects' logs what people did to their schedules. Schedules work without the project service, so nobody waits
 * for this, and what it does not take goes to the server's log instead.
 */
@Component
final class ProjectLogs implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ProjectLogs.class);
    private static final int MOST_WAITING = 10_000;

    private final RestClient projects;
    private final ThreadPoolExecutor sender = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(MOST_WAITING),
            new CustomizableThreadFactory("project-log-"));

    ProjectLogs(ServiceClients clients) {
        this.projects = clients.to(Service.PROJECT).asService();
    }

    void note(ScheduleRow schedule, Principal user, String message) {
        AuditTrail.describe(message);
        var change = new ScheduleChange(user.getName(), message);
        try {
            sender.execute(() -> send(schedule.projectId(), change));
        } catch (RejectedExecutionException full) {
            keepHere(schedule.projectId(), change);
        }
    }

    private void send(long project, ScheduleChange change) {
        try {
            projects.post()
                    .uri("/internal/v1/projects/{id}/schedule-changes", project)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(change)
                    .retrieve()
                    .toBodilessEntity();
        } catch (ApiException | RestClientException e) {
            keepHere(project, change);
        }
    }

    private static void keepHere(long project, ScheduleChange change) {
        log.warn("The log of project {} did not get this entry of {}: {}", project, change.user(), change.message());
    }

    @Override
    public void close() {
        sender.shutdownNow();
    }
}
