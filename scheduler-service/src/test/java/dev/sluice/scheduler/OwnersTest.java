package dev.sluice.scheduler;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.scheduler.Scheduler.GATEWAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.alert.AlertView;
import dev.sluice.contracts.backfill.BackfillView;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.contracts.schedule.ScheduleView.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;

/** Schedules and backfills run in their owner's name only for as long as the owner may run them. */
class OwnersTest extends ScheduleScenario {

    private static final String TELLS_OPS = "config: {failure.emails: ops@owners.example.org}\n";

    private final Identity bo = Identity.of("bo" + projectId);

    @BeforeEach
    void begin() {
        GATEWAY.knows(bo);
        setTime(at("03-10T09:50"));
        upload(TELLS_OPS + NOOP);
    }

    @AfterEach
    void bringGatewayBack() {
        GATEWAY.setAway(false);
    }

    @Test
    void aRevokedGrantStopsTheScheduleWithOneAlertAndARecordUntilItIsBack() {
        grant(bo.name(), SCHEDULE);
        ScheduleView schedule = scheduleAs(bo, "0 * * * * ?");
        setTime(at("03-10T09:51"));
        awaitLedger(schedule, "RAN 03-10T09:51:00");

        grant(bo.name(), READ, EXECUTE);
        assertThat(awaitStatus(schedule, Status.SUSPENDED).reason())
                .isEqualTo("its owner '%s' is disabled, or no longer has SCHEDULE in the project".formatted(bo.name()));
        setTime(at("03-10T09:52"));
        awaitLedger(schedule, "RAN 03-10T09:51:00", "SUSPENDED 03-10T09:52:00");
        restartAt(at("03-10T09:52:10"));
        assertThat(alerts()).singleElement().satisfies(alert -> {
            assertThat(alert.subject()).contains("has a stopped schedule");
            assertThat(alert.reason()).contains(bo.name(), "take the schedule over");
        });

        grant(bo.name(), SCHEDULE);
        awaitStatus(schedule, Status.ACTIVE);
        setTime(at("03-10T09:53"));
        awaitLedger(schedule, "RAN 03-10T09:51:00", "SUSPENDED 03-10T09:52:00", "RAN 03-10T09:53:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"group", "role", "account"})
    void soDoesALossThatOnlyTheGatewayKnowsOf(String lost) {
        grants = List.of(new Grant(Grant.Kind.GROUP, "ops", List.of(SCHEDULE)));
        deliver();
        Identity before = lost.equals("role") ? Identity.of(bo.name(), SCHEDULE) : bo.inGroups("ops");
        GATEWAY.knows(before);
        ScheduleView schedule = scheduleAs(before, HOURLY);
        setTime(at("03-10T10:00"));
        awaitLedger(schedule, "RAN 03-10T10:00:00");

        if (lost.equals("account")) {
            GATEWAY.forgets(bo.name());
        } else {
            GATEWAY.knows(bo);
        }

        awaitStatus(schedule, Status.SUSPENDED);
        assertThat(alerts()).hasSize(1);
    }

    @Test
    void aRoleThatWasGivenAMomentAgoRaisesNoFalseAlert() {
        grant(bo.name(), SCHEDULE);
        ScheduleView first = scheduleAs(bo, HOURLY);
        grant(bo.name(), READ);
        awaitStatus(first, Status.SUSPENDED);
        delete(pathOf(first));
        GATEWAY.setAway(true);

        ScheduleView second = scheduleAs(Identity.of(bo.name(), SCHEDULE), HOURLY);

        assertThat(second.status()).isEqualTo(Status.ACTIVE);
        assertThat(alerts()).hasSize(1);
    }

    @Test
    void withoutTheGatewaySchedulesGoOnAsTheyWereEvenUnderANewLeader() {
        grant(bo.name(), SCHEDULE);
        ScheduleView stopped = scheduleAs(bo, HOURLY);
        ScheduleView running = schedule("other", Map.of("cron", HOURLY));
        GATEWAY.forgets(bo.name());
        awaitStatus(stopped, Status.SUSPENDED);

        GATEWAY.setAway(true);
        restartAt(at("03-10T09:50:10"));
        setTime(at("03-10T10:00"));

        awaitLedger(running, "RAN 03-10T10:00:00");
        awaitLedger(stopped, "SUSPENDED 03-10T10:00:00");
    }

    @Test
    void whoeverTakesAScheduleOverOrChangesItsOptionsBecomesItsOwner() {
        grant(bo.name(), SCHEDULE);
        ScheduleView schedule = schedule("default", Map.of("cron", HOURLY));
        assertThat(callAs(bo, HttpMethod.PUT, pathOf(schedule) + "/run", request(Map.of()), ScheduleView.class)
                        .owner())
                .isEqualTo(bo.name());
        grant(bo.name(), READ);
        awaitStatus(schedule, Status.SUSPENDED);

        assertThat(tell(schedule, "take-over").status()).isEqualTo(Status.ACTIVE);

        setTime(at("03-10T10:00"));
        awaitLedger(schedule, "RAN 03-10T10:00:00");
        assertThat(runsOf(schedule)).map(RunView::submittedBy).containsExactly("admin");
    }

    @Test
    void aFilesScheduleKeepsTheOwnerWhoTookItOverUntilTheNextUpload() {
        String scheduled = "schedules: [{name: hourly, cron: '0 * * * *'}]\n" + NOOP;
        upload(scheduled);
        grant(bo.name(), SCHEDULE);
        ScheduleView schedule = schedules("").get(0);
        callAs(bo, HttpMethod.POST, pathOf(schedule) + "/take-over", Map.of(), ScheduleView.class);

        grant(bo.name(), READ);
        assertThat(awaitStatus(schedule, Status.SUSPENDED).owner()).isEqualTo(bo.name());

        upload(scheduled);
        assertThat(reread(schedule).owner()).isEqualTo("ana");
        assertThat(reread(schedule).status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aBackfillStartsNoMoreRunsUntilItIsTakenOver() {
        upload(TELLS_OPS + "nodes: [{name: a, type: command, config: {command: 'load ${run.date}'}}]\n");
        schedule("nightly", Map.of("cron", "0 0 0 * * ?"));
        grant(bo.name(), EXECUTE);
        var request = Map.of("from", "2027-03-01", "to", "2027-03-02", "run", request(Map.of("maxActiveRuns", 1)));
        long id = callAs(bo, HttpMethod.POST, "/api/v1/backfills", request, BackfillView.class)
                .id();
        String path = "/api/v1/backfills/" + id;
        var first = executor.begin("a");

        grant(bo.name(), READ);
        eventually().until(() -> get(path, BackfillView.class).reason() != null);
        executor.succeed(first);
        eventually().until(() -> get(path, BackfillView.class).progress().succeeded() == 1);
        restartAt(at("03-10T09:50:10"));

        assertThat(get(path, BackfillView.class).reason()).contains("no longer has EXECUTE");
        assertThat(get(path, BackfillView.class).progress().notReached()).isEqualTo(1);
        assertThat(alerts())
                .singleElement()
                .extracting(AlertView::subject)
                .asString()
                .contains("stopped backfill");

        scheduler.api().post().uri(path + "/take-over").retrieve().toBodilessEntity();
        executor.succeed(executor.begin("a"));
        eventually().until(() -> get(path, BackfillView.class).status().isFinal());
        assertThat(page("/api/v1/runs?backfill=" + id, RunView.class).items())
                .map(RunView::submittedBy)
                .containsExactly("admin", bo.name());
    }

    private ScheduleView scheduleAs(Identity user, String cron) {
        var request = Map.of("timing", Map.of("cron", cron), "run", request(Map.of()));
        return callAs(user, HttpMethod.PUT, SCHEDULES, request, ScheduleView.class);
    }

    private <T> T callAs(Identity user, HttpMethod method, String path, Object body, Class<T> reply) {
        var call = scheduler.as(user).method(method).uri(path);
        return call.contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve()
                .body(reply);
    }

    private ScheduleView awaitStatus(ScheduleView schedule, Status status) {
        return eventually().until(() -> reread(schedule), view -> view.status() == status);
    }

    private List<AlertView> alerts() {
        return page("/api/v1/alerts?project=" + project, AlertView.class).items();
    }
}
