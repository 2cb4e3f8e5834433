package dev.sluice.scheduler;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.audit.AuditEntry;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunView;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.audit.AuditSink;
import dev.sluice.scheduler.receiver.WebServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.json.JsonMapper;

class PermissionsTest extends ScheduleScenario {

    private final Identity bo = Identity.of("bo" + projectId);

    @Test
    void aGrantAndItsRevocationCountAtOnce() {
        upload(NOOP);
        long run = submit();
        assertThat(refusal(() -> nodesAs(scheduler, run)))
                .startsWith(
                        "FORBIDDEN: User '%s' does not have READ in the project of run %d.".formatted(bo.name(), run))
                .doesNotContain(project);

        grant(bo.name(), READ);
        nodesAs(scheduler, run);

        grant(bo.name(), EXECUTE);
        assertThat(refusal(() -> nodesAs(scheduler, run))).contains("does not have READ in project '" + project);
    }

    @Test
    void theProjectInTheBodyIsTheOneThatCounts() {
        upload(NOOP);
        grant(bo.name(), EXECUTE);
        SchedulerScenario other = anotherProject();

        assertThat(refusal(() -> submitAs(scheduler, "?project=" + project, Map.of("project", other.project))))
                .startsWith("FORBIDDEN");
    }

    @Test
    void listsAndCountsPassOverOtherProjectsRuns() {
        upload(NOOP);
        grant(bo.name(), READ);
        SchedulerScenario other = anotherProject();
        List<Long> mine = Stream.generate(() -> {
                    other.submit();
                    return submit();
                })
                .limit(3)
                .toList();

        Page<RunView> first = runsAs("?limit=2");
        Page<RunView> second = runsAs("?limit=2&cursor=" + first.next());

        assertThat(first.items()).map(RunView::id).containsExactly(mine.get(2), mine.get(1));
        assertThat(second.items()).map(RunView::id).containsExactly(mine.get(0));
        assertThat(second.next()).isNull();
        assertThat(scheduler.as(bo).get().uri("/api/v1/runs/count").retrieve().body(RunCount.class))
                .isEqualTo(new RunCount(3));
    }

    @Test
    void aDeletedProjectsRunsAreLeftToThoseWithARole() {
        upload(NOOP);
        grant(bo.name(), READ, SCHEDULE);
        long run = submit();

        deliver(Long.MAX_VALUE, true);

        assertThat(refusal(() -> nodesAs(scheduler, run))).startsWith("FORBIDDEN");
        assertThat(runsAs("").items()).isEmpty();
        assertThat(nodes(run)).hasSize(1);
    }

    @Test
    void entriesOutlastTheProjectServicesAbsenceAndAreMadeOnceThroughAStandby() {
        upload(NOOP);
        grant(bo.name(), EXECUTE);
        // The leader has no project service at all, so its entries stay in the database.
        long direct = submitAs(scheduler, "", Map.of("parameters", Map.of("token", "s3cr3t")));
        awaitStatus(direct, Status.SUCCEEDED);
        scheduler
                .as(bo)
                .post()
                .uri("/api/v1/runs/{id}/clear", direct)
                .contentType(MediaType.APPLICATION_JSON)
                .body(Map.of("jobs", List.of("a"), "dryRun", true))
                .retrieve()
                .toBodilessEntity();

        try (var projects = new WebServer()) {
            projects.answer(AuditSink.PATH, 503, "");
            try (var standby = new Scheduler(Scheduler.CLOCK, Map.of("sluice.services.project", projects.url("")))) {
                long forwarded = submitAs(standby, "", Map.of());
                eventually()
                        .until(() -> database()
                                .finds("select 1 from audit_outbox where batch like ?", "%run " + forwarded + " of%"));
                assertThat(refusal(() -> nodesAs(standby, direct))).startsWith("FORBIDDEN");
                projects.answer(AuditSink.PATH, 200, "");

                eventually()
                        .untilAsserted(() -> assertThat(entriesOfBoIn(projects))
                                .map(entry -> entry.outcome() + " " + entry.action() + " " + entry.project())
                                .containsExactly(
                                        "DONE submitRun " + project,
                                        "DONE submitRun " + project,
                                        "REFUSED listRunNodes " + project));
                assertThat(entriesOfBoIn(projects).get(0).detail())
                        .isEqualTo(
                                "Submitted run %d of flow 'main' (POST /api/v1/runs from 127.0.0.1)".formatted(direct));
                eventually().until(() -> !database().finds("select 1 from audit_outbox"));
            }
        }
    }

    private SchedulerScenario anotherProject() {
        var other = new SchedulerScenario() {};
        other.folder = folder;
        other.executorId = executorId;
        other.upload(NOOP);
        return other;
    }

    private List<AuditEntry> entriesOfBoIn(WebServer projects) {
        return projects.requestsTo(AuditSink.PATH).stream()
                .flatMap(request -> Stream.of(JsonMapper.shared().readValue(request.body(), AuditEntry[].class)))
                .filter(entry -> entry.user().equals(bo.name()))
                .distinct()
                .toList();
    }

    private long submitAs(Scheduler through, String query, Map<String, ?> options) {
        RestClient.RequestBodySpec post = through.as(bo).post().uri("/api/v1/runs" + query);
        return post.contentType(MediaType.APPLICATION_JSON)
                .body(request(options))
                .retrieve()
                .body(RunView.class)
                .id();
    }

    private void nodesAs(Scheduler through, long run) {
        through.as(bo).get().uri("/api/v1/runs/{id}/nodes", run).retrieve().toBodilessEntity();
    }

    private Page<RunView> runsAs(String query) {
        return scheduler
                .as(bo)
                .get()
                .uri("/api/v1/runs" + query)
                .retrieve()
                .body(new ParameterizedTypeReference<>() {});
    }
}
