package dev.sluice.systemtests.imports;

import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.imports.CutOverRequest;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.user.NewUser;
import dev.sluice.systemtests.fixture.Api;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.JsonNode;

class CutOverTest extends WithTwoServers {
    private static final String TRIGGER = "trigger: {schedule: {type: cron, value: '0 0 3 1 1 ? 2090'}}\n";

    @Test
    void isRefusedWhileAzkabanSchedulesOrRunsTheFlowsAndIsNotUndone() {
        Project project = plain("busy", YEARS_AWAY);
        azkaban.api()
                .upload(project.file("slow.flow", "nodes: [{name: wait, type: command, config: {command: sh wait.sh}}]")
                        .file("wait.sh", ledger.waitAt("go")));
        importing(project.name()).succeeds();
        long id = sluice.schedule(project).path("id").asLong();

        assertThatThrownBy(() -> sluice.send(HttpMethod.POST, "", "/schedules/{id}/resume", id))
                .hasMessageContaining("sluice import cut-over");
        assertThat(cuttingOver(project.name()).fails()).contains("Azkaban still schedules flow 'main'");

        azkaban.unschedule(project);
        Run slow = azkaban.api().run(project, "slow");
        assertThat(importing(project.name()).succeeds()).contains("is gone from Azkaban");
        assertThat(cuttingOver(project.name()).fails()).contains("still runs flow 'slow', as execution " + slow.id());

        ledger.open("go");
        slow.succeeds();
        assertThat(cuttingOver(project.name(), "--dry-run").succeeds()).contains("ready: 1");
        assertThat(status(project)).isEqualTo("PAUSED");

        assertThat(cuttingOver(project.name()).succeeds()).contains("is on. It is next due at 2090-01-02 06:20");
        assertThat(sluice.state(project)).containsAll(azkaban.state(project));
        assertThat(cuttingOver(project.name()).succeeds()).contains("cut over already");

        List<Object> live = sluice.state(project);
        azkaban.api().upload(project.file("more.txt", "late"));
        azkaban.schedule(project, Map.of("cron", "0 0 9 ? * SUN 2090"));
        assertThat(importing(project.name(), "--overwrite").fails()).contains("has been cut over, but may run twice");
        assertThat(sluice.state(project)).isEqualTo(live);
        assertThat(status(project)).isEqualTo("ACTIVE");
    }

    @Test
    void aScheduleThatIsRemovedOnTheAdviceOfARefusalIsNotLost() {
        Project project = azkaban.api().create(Project.named("moved-late").file("main.flow", MAIN));
        importing(project.name()).succeeds();
        azkaban.schedule(project, YEARS_AWAY);

        assertThat(cuttingOver(project.name()).fails()).contains("Remove that schedule there");
        azkaban.unschedule(project);

        assertThat(cuttingOver(project.name()).succeeds()).contains("is on. It is next due at 2090-01-02 06:20");
    }

    @Test
    void noDueTimeRunsTwiceAndThoseInTheGapAreNamed() {
        Project project = plain("ticking", Map.of("cron", "* * * ? * *", "date", "DUE"));
        importing(project.name()).succeeds();
        // With this rule a plain resume would run every due time since.
        sluice.schedule(project, Map.of("cron", "* * * ? * *", "date", "DUE", "catchup", "ALL"));
        Instant paused = Instant.now();
        await("a run in Azkaban")
                .until(() -> dueTimes(azkaban, project).stream().anyMatch(paused::isBefore));
        azkaban.unschedule(project);
        Instant removed = Instant.now();
        await("a due time in the gap").until(() -> Instant.now().isAfter(removed.plusSeconds(1)));
        await("Azkaban's runs").until(() -> azkaban.runs(project).stream().allMatch(run -> run.hasNonNull("endedAt")));

        String output = cuttingOver(project.name()).succeeds();

        Instant from = Instant.parse(StringUtils.substringBetween(output, "--from ", " "));
        Instant to = Instant.parse(StringUtils.substringBetween(output, "--to ", "\n"));
        assertThat(dueTimes(azkaban, project)).allMatch(from::isAfter);
        await("a run in Sluice").until(() -> !dueTimes(sluice, project).isEmpty());
        assertThat(dueTimes(sluice, project)).allMatch(to::isBefore).contains(to.plusSeconds(1));
    }

    @Test
    void aDueTimeThatAzkabansClockHasReachedFirstIsNotRunAgain() {
        Project project = plain("ahead", Map.of("cron", "0 0 0 1 1 ? 2090-2091"));
        importing(project.name()).succeeds();
        Instant due = Instant.parse(sluice.schedule(project).at("/next/due").asString());

        var request = new CutOverRequest(Map.of("main", due.plusSeconds(20)), List.of());
        sluice.send(HttpMethod.POST, request, "/imports/projects/{project}/cut-over", project.name());

        JsonNode ledger = sluice.get(
                "/schedules/{id}/ledger", sluice.schedule(project).path("id").asLong());
        assertThat(ledger.at("/items/0/due").asString()).isEqualTo(due.toString());
        assertThat(ledger.at("/items/0/reason").asString()).contains("before the cut-over");
        assertThat(sluice.schedule(project).at("/next/due").asString()).startsWith("2090-12-31");
    }

    @Test
    void aTriggerArrivesPausedAndIsSwitchedOnOnlyIfItWasFiring() {
        Project project = azkaban.api()
                .create(Project.named("moved-triggers")
                        .file("main.flow", TRIGGER + MAIN)
                        .file("idle.flow", TRIGGER + MAIN));
        // Triggers keep to the server's zone.
        String zone = ZoneId.systemDefault().getId();
        List<String> importing =
                arguments(azkaban, List.of("azkaban", "--timezone", zone, "--project", project.name()));
        List<String> cuttingOver = arguments(azkaban, List.of("cut-over", "--timezone", zone, project.name()));
        pauseTrigger(project, "idle");

        assertThat(importing(project.name()).succeeds())
                .contains("flow 'main' stays paused after the cut-over: it would fire by");
        run(sluice.url(), sluice, importing).succeeds();
        assertThat(sluice.schedules(project).findValuesAsString("status")).containsExactly("PAUSED", "PAUSED");
        assertThat(run(sluice.url(), sluice, cuttingOver).fails()).contains("The trigger of flow 'main' still fires");

        pauseTrigger(project, "main");
        assertThat(run(sluice.url(), sluice, cuttingOver).succeeds()).contains("flow 'idle' stays paused");
        assertThat(sluice.schedules(project))
                .map(it -> it.path("flow").asString() + " " + it.path("status").asString())
                .containsExactlyInAnyOrder("main ACTIVE", "idle PAUSED");
    }

    /** The other way round, since only the shared server trusts all users. */
    @Test
    void aUsersScheduleIsTheirsOnceTheyAreThereAndNeedsAnOsUserForTheCutOver() {
        Side from = sluice;
        Side to = azkaban;
        var owner = new NewUser("moved-owner", Server.PASSWORD, null, null, null, null);
        from.send(HttpMethod.POST, owner, "/users");
        Project project = from.api().create(Project.named("moved-owned").file("main.flow", MAIN));
        from.grant(project, Grant.Kind.USER, owner.name(), Permission.SCHEDULE);
        new Side(from.url(), new Api(from.url(), owner.name(), Server.PASSWORD)).schedule(project, YEARS_AWAY);
        String zone = ZoneId.systemDefault().getId();
        List<String> importing = arguments(from, List.of("azkaban", "--timezone", zone, "--project", project.name()));

        assertThat(run(to.url(), to, importing).succeeds())
                .contains("It is owned by admin, because 'moved-owner' is no user here");
        to.send(HttpMethod.POST, owner, "/users");
        assertThat(run(to.url(), to, importing).succeeds()).contains("Only admins' work can run on this server");
        assertThat(to.schedule(project).path("owner").asString()).isEqualTo(owner.name());

        from.unschedule(project);
        assertThat(run(to.url(), to, arguments(from, List.of("cut-over", project.name())))
                        .fails())
                .contains("--job-user");
        var request = new CutOverRequest(Map.of(), List.of());
        assertThatThrownBy(
                        () -> to.send(HttpMethod.POST, request, "/imports/projects/{project}/cut-over", project.name()))
                .hasMessageContaining("NO_JOB_USER");
        assertThat(to.schedule(project).path("paused").asBoolean()).isTrue();
    }

    private void pauseTrigger(Project project, String flow) {
        long id = azkaban.get("/schedules?project={project}&flow={flow}", project.name(), flow)
                .at("/items/0/id")
                .asLong();
        azkaban.send(HttpMethod.POST, "", "/schedules/{id}/pause", id);
    }

    private String status(Project project) {
        return sluice.schedule(project).path("status").asString();
    }

    private static List<Instant> dueTimes(Side side, Project project) {
        return side.runs(project).stream()
                .filter(run -> run.path("origin").hasNonNull("schedule"))
                .map(run -> Instant.parse(run.at("/dates/due").asString()))
                .toList();
    }
}
