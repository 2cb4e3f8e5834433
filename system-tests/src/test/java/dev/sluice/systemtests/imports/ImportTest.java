package dev.sluice.systemtests.imports;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.project.FlowLock;
import dev.sluice.contracts.project.Grant.Kind;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Program;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.Server;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportTest extends WithTwoServers {

    @Test
    void aHundredProjectsHaveTheSameGraphsGrantsAndDueTimesThoughTheImportIsKilledMidway() {
        List<Project> projects =
                IntStream.range(0, 100).parallel().mapToObj(this::varied).toList();
        var command = new ArrayList<>(List.of(Server.SLUICE));
        command.addAll(arguments(azkaban, List.of("azkaban", "--timezone", ZONE, "--project", "moved-many*")));

        Program first = Program.start(command, environment(sluice.url(), sluice));
        first.awaitOutput(": changed 1 project");
        Program.signal("KILL", first.pid());
        assertThat(first.exitCode()).isEqualTo(128 + 9);
        assertThat(sluice.projects("moved-many")).hasSizeBetween(1, 99);

        assertThat(importing("moved-many*").succeeds()).contains("Projects: 100", "with warnings: 0, failed: 0");
        projects.parallelStream().forEach(project -> {
            assertThat(sluice.state(project)).as(project.name()).isEqualTo(azkaban.state(project));
            assertThat(sluice.schedule(project).path("status").asString()).isEqualTo("PAUSED");
        });
    }

    private Project varied(int n) {
        String more =
                "  - {name: end%d, type: noop, dependsOn: [%s]}\n".formatted(n, n % 2 == 0 ? "pull" : "pull, sub");
        Project project = azkaban.api().create(Project.named("moved-many").file("main.flow", MAIN + more));
        azkaban.grant(project, n % 3 == 0 ? Kind.GROUP : Kind.USER, "holder" + n, n % 5 == 0 ? ADMIN : READ, WRITE);
        azkaban.schedule(
                project,
                switch (n % 4) {
                    case 0 -> Map.of("cron", "0 %d %d ? * %d 2090".formatted(n % 60, n % 24, 1 + n % 7));
                    case 1 -> Map.of("cron", "0 0 2 L %d ? 2091".formatted(1 + n % 12));
                    case 2 -> Map.of("period", n + "M", "start", "2020-01-31T06:20");
                    default -> Map.of("at", "%d-03-15T18:20".formatted(2080 + n));
                });
        return project;
    }

    @Test
    void anImportThatBreaksAfterAnyOfItsWritesIsFinishedByTheNext() throws IOException {
        Project project = furnished("broken");
        azkaban.api().run(project, "main").succeeds();
        List<Object> wanted = azkaban.state(project);
        List<String> step = List.of("azkaban", "--timezone", ZONE, "--project", project.name());

        int writes = 0;
        for (boolean broke = true; broke; ) {
            try (var breaker = new Breaker(sluice.url(), ++writes)) {
                Outcome outcome = run(breaker.url(), sluice, arguments(azkaban, step));
                broke = breaker.hasBroken();
                assertThat(outcome.exitCode()).as(outcome.output()).isEqualTo(broke ? 1 : 0);
            }
            assertThat(importing(project.name()).succeeds()).contains("with warnings: 0");
            assertThat(sluice.state(project)).as("after write %d", writes).isEqualTo(wanted);
            assertThat(sluice.get("/projects/{project}", project.name())
                            .path("version")
                            .asInt())
                    .isOne();
            sluice.delete("/projects/{project}", project.name());
        }
        assertThat(writes).isGreaterThan(10);
    }

    @Test
    void aScheduleKeepsItsOptionsAndItsSlas() {
        Project project = plain("options", YEARS_AWAY);
        var fields = new HashMap<>(Map.of("ajax", "scheduleCronFlow", "projectName", project.name(), "flow", "main"));
        fields.putAll(Map.of(
                "cronExpression", "0 0 1 1 1 ? 2090",
                "runtimeProperty[ROOT][region]", "Zürich & <more>",
                "runtimeProperty[sub:sum][size]", "3",
                "disabled", "[{\"id\": \"sub\", \"children\": [\"sum\"]}]",
                "failureAction", "finishPossible",
                "concurrentOption", "pipeline",
                "pipelineLevel", "2",
                "failureEmails", "ana@example.org",
                "failureEmailsOverride", "true",
                "backExecuteOnce", "true"));
        fields.putAll(Map.of(
                "slaSettings[0]", ",SUCCESS,1:45,true,false",
                "slaSettings[1]", "pull,FINISH,0:10,false,true",
                "slaEmails", "ops@example.org"));
        azkaban.api().ajax("/schedule", fields);

        importing(project.name()).succeeds();

        JsonNode moved = sluice.schedule(project);
        assertThat(moved.path("run")).isEqualTo(azkaban.schedule(project).path("run"));
        assertThat(moved.at("/run/deadlines")).hasSize(2);
        assertThat(moved.path("zone").asString()).isEqualTo(ZONE);
        assertThat(moved.at("/timing/catchup").asString()).isEqualTo("LATEST");
    }

    @Test
    void aScheduleIsNotImportedInAZoneThatItsTimesContradict() {
        Project project = plain("zone", YEARS_AWAY);
        List<String> step = List.of("azkaban", "--project", project.name());

        assertThat(run(sluice.url(), sluice, arguments(azkaban, step)).fails())
                .contains("Azkaban's zone is not " + ZoneId.systemDefault(), "--timezone");
        assertThat(sluice.schedules(project)).isEmpty();
    }

    @Test
    void aRepeatTakesAzkabansChangesAndKeepsThoseMadeInSluice() {
        Project project = furnished("repeat");
        importing(project.name()).succeeds();
        assertThat(importing(project.name()).succeeds()).contains(project.name() + ": no change");

        azkaban.api().upload(project.file("more.txt", "2"));
        azkaban.override(project, "sub:sum", "echo overridden");
        azkaban.delete("/projects/{project}/grants?kind=GROUP&name=data", project.name());
        azkaban.delete("/projects/{project}/proxy-users?name=etl", project.name());
        azkaban.schedule(project, Map.of("cron", "0 0 9 ? * SUN 2090"));
        azkaban.api().run(project, "main").succeeds();
        azkaban.api().put(new FlowLock(true, null), "/projects/" + project.name() + "/flows/lock?flow=main");
        importing(project.name()).succeeds();
        assertThat(sluice.state(project)).isEqualTo(azkaban.state(project));

        sluice.override(project, "sub:sum", "echo newer");
        sluice.grant(project, Kind.USER, "bo", SCHEDULE);
        sluice.schedule(project, Map.of("cron", "0 0 10 ? * SUN 2090"));
        List<Object> newer = sluice.state(project);
        azkaban.api().upload(project.file("more.txt", "3"));
        assertThat(importing(project.name()).succeeds())
                .contains("warning: The zip has been changed on both sides")
                .contains("The schedule of flow 'main' has been changed in Sluice");
        assertThat(sluice.state(project)).isEqualTo(newer);

        importing(project.name(), "--overwrite").succeeds();
        assertThat(sluice.state(project)).isEqualTo(azkaban.state(project));

        sluice.delete("/projects/{project}", project.name());
        assertThat(importing(project.name() + "*").succeeds()).contains("It has been deleted in Sluice");
        assertThat(sluice.projects(project.name())).isEmpty();
    }

    @Test
    void aDryRunTellsWhatWillDifferAndChangesNeitherSide() {
        Project project = furnished("dry");
        azkaban.api().upload(project.file("odd.flow", "nodes: [{name: cube, type: kylin}, {name: pigs, type: pig}]"));
        azkaban.api().run(project, "main").succeeds();
        List<Object> before = List.of(azkaban.state(project), sluice.get("/imports/projects"));

        assertThat(importing(project.name(), "--dry-run").succeeds())
                .contains("would change 1 project, 2 grants, 2 proxy users, 1 zip, 1 schedule, 1 run")
                .contains("there is no job type 'kylin'")
                .contains("No executor has found a client for jobs of type 'pig'")
                .contains("Set sluice.scheduler.zone=" + ZONE);
        assertThat(sluice.projects(project.name())).isEmpty();
        assertThat(List.of(azkaban.state(project), sluice.get("/imports/projects")))
                .isEqualTo(before);

        importing(project.name()).succeeds();
        List<Object> imported = sluice.state(project);
        azkaban.api().upload(project.file("more.txt", "2"));
        azkaban.override(project, "sub:sum", "echo later");
        assertThat(importing(project.name(), "--dry-run").succeeds()).contains("would change 1 zip, 1 override");
        assertThat(sluice.state(project)).isEqualTo(imported);
    }

    @Test
    void aProjectThatFailsStopsNoOtherAndIsInTheExitCode() {
        Project taken = plain("some-a", YEARS_AWAY);
        Project free = plain("some-b", YEARS_AWAY);
        sluice.api().create(taken.file("own.txt", "not Azkaban's"));
        List<Object> own = sluice.state(taken);

        assertThat(importing("moved-some*").fails())
                .contains("a project of this name that was not imported", "failed: 1");

        assertThat(sluice.state(taken)).isEqualTo(own);
        assertThat(sluice.state(free)).isEqualTo(azkaban.state(free));
    }

    @Test
    void historyShowsInBothApisAndSetsNothingOff() {
        Project project = plain("history", YEARS_AWAY);
        azkaban.api().run(project, "main").succeeds();
        importing(project.name(), "--history", "0").succeeds();
        Project follower = sluice.api()
                .create(Project.named("moved-follower")
                        .file("main.flow", "startAfter: {flow: %s/main, on: end}\n%s".formatted(project.name(), MAIN)));
        sluice.api()
                .put(
                        Map.of("recipients", Map.of("FAILURE", List.of("mailto:ops@example.org"))),
                        "/alerts/defaults?project=" + project.name());
        azkaban.override(project, "pull", "false");
        Run failed = azkaban.api().run(project, "main").endsAs(Status.FAILED);

        importing(project.name()).succeeds();

        List<JsonNode> runs = sluice.runs(project);
        assertThat(runs).map(run -> run.path("status").asString()).containsExactly("FAILED", "SUCCEEDED");
        var moved = new Run(sluice.api(), runs.get(0).path("id").asLong());
        assertThat(moved.statuses()).isEqualTo(failed.statuses());
        assertThat(moved.journal()).contains("/executor?execid=" + failed.id(), "job pull FAILED");
        assertThat(sluice.get("/runs/grid?project={project}&flow=main", project.name())
                        .path("runs"))
                .hasSize(2);
        String first = runs.get(1).path("id").asString();
        assertThat(sluice.api()
                        .ajax("/executor", Map.of("ajax", "fetchexecflow", "execid", first))
                        .findValuesAsString("status"))
                .hasSize(4)
                .containsOnly("SUCCEEDED");
        Map<String, String> log =
                Map.of("ajax", "fetchExecJobLogs", "execid", first, "jobId", "pull", "offset", "0", "length", "99");
        assertThat(sluice.api().ajax("/executor", log).path("data").asString()).contains("it ran in Azkaban");

        // A run of Sluice's own does set both off, and would come after any that the import had.
        Run own = sluice.api().run(project, "main").endsAs(Status.FAILED);
        await("the follower's run").until(() -> !sluice.runs(follower).isEmpty());
        assertThat(sluice.runs(follower)).hasSize(1);
        assertThat(sluice.get("/alerts?project={project}", project.name()).findValues("run"))
                .map(run -> run.path("id").asLong())
                .containsOnly(own.id());
        assertThat(sluice.firstEventOf(project)).contains("\"run\":" + own.id() + ",");
    }

    @Test
    void runsKeepAzkabansLimitOnJobsAtOnceAfterTheNextUpload() {
        Project project = plain("wide", YEARS_AWAY);
        importing(project.name()).succeeds();
        var wide = new StringBuilder("nodes:\n");
        for (int job = 0; job < 11; job++) {
            wide.append("  - {name: job%d, type: command, config: {command: sh wait.sh}}\n".formatted(job));
        }
        sluice.api()
                .upload(project.file("wide.flow", wide.toString())
                        .file("wait.sh", ledger.write("began") + ledger.waitAt("go")));

        Run run = sluice.api().run(project, "wide");

        await("ten jobs").until(() -> ledger.entries().size() >= 10);
        assertThat(run.view().reason()).contains("allows only 10 of its jobs at once");
        assertThat(ledger.entries()).hasSize(10);
        ledger.open("go");
        run.succeeds();
    }

    @Test
    void aWrongPasswordAddressOrNameIsToldPlainly() {
        var wrong = new HashMap<>(environment(sluice.url(), sluice));
        wrong.put("AZKABAN_PASSWORD", "not the one");
        assertThat(run(wrong, arguments(azkaban, List.of("azkaban"))).fails()).contains("refuses the login");

        wrong.remove("AZKABAN_PASSWORD");
        assertThat(run(wrong, arguments(azkaban, List.of("azkaban"))))
                .matches(it -> it.exitCode() == 2 && it.output().contains("Set AZKABAN_PASSWORD"));
        assertThat(run(
                                sluice.url(),
                                sluice,
                                arguments(new Side(azkaban.url() + "/api/v1", azkaban.api()), List.of("azkaban")))
                        .fails())
                .contains("Check --url");
        assertThat(importing("nothing-like-it"))
                .matches(it -> it.exitCode() == 2 && it.output().contains("Azkaban has no project 'nothing-like-it'"));
    }
}
