package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.catalog.OsAccess;
import dev.sluice.contracts.execution.Order;
import dev.sluice.flow.engine.RunAs;
import dev.sluice.flow.engine.Status;
import dev.sluice.platform.client.Service;
import dev.sluice.platform.client.ServiceClients;
import dev.sluice.platform.testing.TestLogin;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import tools.jackson.databind.JsonNode;

/** What executors are told about who has had a say in a task. */
class ConfinementTest extends BackfillScenario {

    private static final Identity CY = Identity.of("cy", Permission.READ, Permission.EXECUTE, Permission.SCHEDULE);

    /** Otherwise what cy owns is suspended as soon as the scheduler has asked. */
    @BeforeEach
    void introduceCy() {
        Scheduler.GATEWAY.knows(CY);
    }

    private long call(Identity user, HttpMethod method, String path, Object body) {
        return SCHEDULER
                .bean(ServiceClients.class)
                .at(Service.SCHEDULER, SCHEDULER.url())
                .asUser(TestLogin.token(user))
                .method(method)
                .uri("/api/v1" + path)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body)
                .retrieve()
                .body(JsonNode.class)
                .get("id")
                .asLong();
    }

    /** Fails the job, and so its run. */
    private boolean isConfined(String job) {
        Order.Start task = executor.begin(job);
        executor.fail(task);
        awaitStatus(task.workspace().run(), Status.FAILED);
        return task.job().runAs().confined();
    }

    @Test
    void anAdminsRunIsFreeAndKnowsItsProxyUsers() {
        osAccess = new OsAccess(List.of("etl"), Set.of(), false);
        upload("config: {user.to.proxy: etl}\n" + CHAIN);
        submit();

        Order.Start task = executor.begin("a");
        executor.fail(task);

        assertThat(task.job().runAs()).isEqualTo(new RunAs(false, List.of("etl"), true));
    }

    @Test
    void aNonAdminsRunStaysConfinedThroughAnAdminsResumeAndRerun() {
        upload(CHAIN);
        long run = call(CY, HttpMethod.POST, "/runs", request(Map.of("confined", false)));
        assertThat(isConfined("a")).isTrue();

        ask(run, "resume");
        assertThat(isConfined("a")).isTrue();
        ask(run, "rerun");
        assertThat(isConfined("a")).isTrue();
    }

    @Test
    void anAdminsTokenWithANarrowerScopeIsNoAdmin() {
        upload(CHAIN);
        var script = Identity.of("admin", Permission.ADMIN).limitedTo(new Scope(Set.of(Permission.EXECUTE), null));

        call(script, HttpMethod.POST, "/runs", request(Map.of()));

        assertThat(isConfined("a")).isTrue();
    }

    @Test
    void aNonAdminsResumeConfinesARunOnlyIfItChangesParameters() {
        upload(CHAIN);
        long run = submit();
        assertThat(isConfined("a")).isFalse();

        call(CY, HttpMethod.POST, "/runs/" + run + "/resume", Map.of());
        assertThat(isConfined("a")).isFalse();
        call(CY, HttpMethod.POST, "/runs/" + run + "/resume", Map.of("parameters", Map.of("x", "y")));
        assertThat(isConfined("a")).isTrue();
    }

    @Test
    void aNonAdminsChangeToTheProjectConfinesLiveRunsForGood() {
        upload(CHAIN);
        long run = submit();
        Order.Start first = executor.begin("a");
        osAccess = new OsAccess(List.of(), Set.of(), true);
        deliver();
        osAccess = OsAccess.NONE;
        deliver();
        executor.succeed(first);

        assertThat(first.job().runAs().confined()).isFalse();
        assertThat(isConfined("b")).isTrue();
        assertThat(run(run).options().confined()).isTrue();

        submit();
        assertThat(isConfined("a")).isFalse();
        osAccess = new OsAccess(List.of(), Set.of(1), false);
        deliver();
        submit();
        assertThat(isConfined("a")).isTrue();
    }

    @Test
    void aNonAdminsBackfillIsConfined() {
        uploadScheduled(LOAD);

        call(CY, HttpMethod.POST, "/backfills", june(1, 1, Map.of()));

        assertThat(isConfined("load")).isTrue();
    }

    @Test
    void aNonAdminsScheduleConfinesItsRunsAndAnAdminsBackfillOfIt() {
        upload(LOAD);
        var timing = Map.of("cron", "0 0 0 * * ?", "timezone", "UTC");
        call(CY, HttpMethod.PUT, "/schedules", Map.of("timing", timing, "run", request(Map.of())));

        backfill(1, 1, Map.of());
        assertThat(isConfined("load")).isTrue();
        setTime(Instant.parse("2027-07-01T00:00:01Z"));
        assertThat(isConfined("load")).isTrue();
    }

    @Test
    void aFilesScheduleThatANonAdminTakesOverIsConfinedUntilTheNextUpload() {
        String scheduled = "schedules: [{name: nightly, cron: '0 0 * * *', timezone: UTC, date: due}]\n" + INSTANT;
        upload(scheduled);

        long schedule = get("/api/v1/schedules?project=" + project, JsonNode.class)
                .at("/items/0/id")
                .asLong();

        call(CY, HttpMethod.POST, "/schedules/" + schedule + "/take-over", Map.of());
        deliver();
        setTime(Instant.parse("2027-07-01T00:00:01Z"));
        eventually().until(() -> runs("project=" + project).size() == 1);
        upload(scheduled);
        setTime(Instant.parse("2027-07-02T00:00:01Z"));

        assertThat(eventually().until(() -> runs("project=" + project), runs -> runs.size() == 2))
                .map(run -> run.submittedBy() + " " + run.options().confined())
                .containsExactly("cy true", "ana false");
    }

    @Test
    void aBackfillThatANonAdminTakesOverIsConfinedFromThenOn() {
        uploadScheduled(LOAD);
        long backfill = backfill(1, 2, Map.of());
        Order.Start first = executor.begin("load");

        call(CY, HttpMethod.POST, "/backfills/" + backfill + "/take-over", Map.of());
        restartAt(Instant.parse("2027-06-30T12:01:00Z"));
        executor.succeed(first);

        assertThat(first.job().runAs().confined()).isFalse();
        assertThat(isConfined("load")).isTrue();
    }
}
