package dev.sluice.systemtests;

import static dev.sluice.systemtests.fixture.SharedServer.API;
import static dev.sluice.systemtests.fixture.SharedServer.SERVER;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunRequest;
import dev.sluice.flow.engine.Status;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Run;
import dev.sluice.systemtests.fixture.WithLedger;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.web.client.HttpClientErrorException;
import tools.jackson.databind.JsonNode;

/** The shared server keeps runs for 30 days. */
class OldHistoryTest extends WithLedger {
    private static final int COPIES = 2 * 730;

    @Test
    void twoYearsOfRunsShrinkToAMonthWhileAScheduleFiresAndAnOldPausedRunGoesOn() throws IOException {
        Project project = API.create(Project.named("old")
                .script("daily", "echo done")
                .script("tick", "true")
                .script("first", ledger.write("first") + ledger.waitAt("go"))
                .script("second", "true", "dependencies=first"));
        Run old = API.run(project, "daily").succeeds();
        Run paused = API.run(project, "second");
        ledger.awaitEntry("first");
        paused.command("pause");
        ledger.open("go");
        paused.awaitJob("first", Status.SUCCEEDED);
        var everySecond = Map.of("timing", Map.of("cron", "* * * * * ?"), "run", RunRequest.of(project.name(), "tick"));
        API.put(everySecond, "/schedules");

        JdbcClient database = schedulersDatabase();
        database.sql("""
                with copies as (
                    insert into run
                    select copy.* from run, generate_series(1, :copies) n,
                        lateral (select now() - interval '12 hours' * (n - 0.5) as at) times,
                        jsonb_populate_record(run, jsonb_build_object('id', -n, 'submitted_at', at, 'ended_at', at)) copy
                    where run.id = :old)
                update run set submitted_at = submitted_at - interval '40 days', ended_at = ended_at - interval '40 days'
                where id in (:old, :paused)
                """)
                .params(Map.of("copies", COPIES, "old", old.id(), "paused", paused.id()))
                .update();
        long ticks = ticksOf(project);

        await("a month of runs").until(() -> firstPage(project).get("total").asInt() == 60);
        await("the schedule").until(() -> ticksOf(project) > ticks);
        API.ajax("/schedule", Map.of("action", "removeSched", "scheduleId", scheduleOf(project)));
        assertThat(firstPage(project).findValuesAsString("execId")).containsExactly("-1", "-2", "-3");
        assertThatThrownBy(() -> old.log("daily")).isInstanceOf(HttpClientErrorException.NotFound.class);
        await("the old run's attempts and events")
                .until(() -> database.sql(
                                "select run_id from attempt where run_id = :old union select run_id from run_event where run_id = :old")
                        .param("old", old.id())
                        .query()
                        .singleColumn()
                        .isEmpty());
        JsonNode running =
                API.ajax("/executor", Map.of("ajax", "getRunning", "project", project.name(), "flow", "second"));
        assertThat(running.get("execIds")).map(JsonNode::asLong).containsExactly(paused.id());
        paused.command("unpause");
        paused.succeeds();
        database.sql("delete from run where id < 0").update();
    }

    private static JsonNode firstPage(Project project) {
        return API.ajax(
                "/manager",
                Map.of(
                        "ajax",
                        "fetchFlowExecutions",
                        "project",
                        project.name(),
                        "flow",
                        "daily",
                        "start",
                        "0",
                        "length",
                        "3"));
    }

    private static long ticksOf(Project project) {
        return API.get(RunCount.class, "/runs/count?project={project}&flow=tick&status=SUCCEEDED", project.name())
                .count();
    }

    private static String scheduleOf(Project project) {
        return API.get(JsonNode.class, "/schedules?project={project}", project.name())
                .at("/items/0/id")
                .asString();
    }

    private static JdbcClient schedulersDatabase() throws IOException {
        String name = "sluice_scheduler";
        String url = "jdbc:postgresql://127.0.0.1:%s/%s".formatted(setting("ports.properties", "postgres"), name);
        return JdbcClient.create(
                new DriverManagerDataSource(url, name, setting("secrets.properties", "postgres." + name)));
    }

    private static String setting(String file, String key) throws IOException {
        return PropertiesLoaderUtils.loadProperties(
                        new FileSystemResource(SERVER.data().resolve(file)))
                .getProperty(key);
    }
}
