package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.run.ClearedDate;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.engine.Status;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LogicalDatesTest extends ScheduleScenario {
    private static final String ON_THE_PAST = """
            nodes: [{name: a, type: command, dependsOnPast: true, config: {command: 'true'}}]
            """;

    @Test
    void aManualRunTakesItsDateInTheZoneAndIntervalsOfTheFlowsSchedule() {
        setTime(at("03-10T23:00"));
        upload("label: 'for ${run.date|d.M.}'\n" + ONE_JOB);
        assertThat(submit(Map.of("date", "2027/3/1", "overlap", "ALLOW"))
                        .dates()
                        .date())
                .isEqualTo(at("03-01T00:00"));

        schedule("noon", Map.of("cron", "0 12 * * *", "timezone", "Asia/Shanghai"));
        RunView dated = submit(Map.of("date", "2027-03-01", "overlap", "ALLOW"));
        assertThat(dated.dates().intervalStart()).isEqualTo(at("03-01T04:00"));
        assertThat(dated.dates().intervalEnd()).isEqualTo(at("03-02T04:00"));
        assertThat(ask(dated.id(), "rerun").dates().date())
                .isEqualTo(dated.dates().date());
        assertThat(submit(Map.of()).label()).isEqualTo("for 11.3.");
        assertThat(refusal(() -> submit(Map.of("date", "01/03/2027"))))
                .startsWith("INVALID_REQUEST")
                .contains("01/03/2027");
    }

    @Test
    void aJobThatDependsOnThePastWaitsUntilAnyRunHasRepairedIt() {
        setTime(at("03-10T09:30"));
        upload(ON_THE_PAST);
        ScheduleView hourly = schedule("hourly", Map.of("cron", HOURLY));
        setTime(at("03-10T10:00"));
        executor.fail(executor.begin("a"));
        awaitStatus(runsOf(hourly).get(0).id(), Status.FAILED);

        setTime(at("03-10T11:00"));
        restartAt(at("03-10T11:01"));
        long second = runsOf(hourly).get(1).id();
        assertThat(nodes(second).get(0).reason()).endsWith("previous logical date, 2027-03-10T09:00:00Z");

        long repair = submit(Map.of("date", "2027-03-10 09:00")).id();
        var task = executor.begin("a");
        assertThat(task.workspace().run()).isEqualTo(repair);
        executor.succeed(task);
        assertThat(executor.begin("a").workspace().run()).isEqualTo(second);
    }

    private ClearedDate[] clearDates(String from, String to, boolean dryRun) {
        var request = new HashMap<>(request(Map.of("from", from, "to", to)));
        request.remove("parameters");
        request.put("clear", Map.of("jobs", List.of("a"), "dryRun", dryRun));
        return scheduler
                .api()
                .post()
                .uri("/api/v1/runs/clear-dates")
                .body(request)
                .retrieve()
                .body(ClearedDate[].class);
    }

    @Test
    void aRangeOfDatesIsClearedInTheRunsZoneAndEachDateWaitsForTheOneBefore() {
        setTime(at("03-10T09:30"));
        upload("overlap: allow\n" + ON_THE_PAST);
        schedule("daily", Map.of("cron", "0 0 * * *", "timezone", "Asia/Shanghai"));
        var runs = new ArrayList<Long>();
        for (int day = 1; day <= 4; day++) {
            runs.add(submit(Map.of("date", "2027-03-0" + day)).id());
            executor.succeed(executor.begin("a"));
            awaitStatus(runs.get(day - 1), Status.SUCCEEDED);
        }

        assertThat(clearDates("2027-03-02", "2027/3/3", true))
                .extracting(date -> date.run().id() + " " + date.run().status() + " " + date.cleared())
                .containsExactly(runs.get(1) + " SUCCEEDED [a]", runs.get(2) + " SUCCEEDED [a]");
        assertThat(refusal(() -> clearDates("2027-03-03", "2027-03-02", false))).contains("'from' is later");

        clearDates("2027-03-02", "2027-03-03", false);

        assertThat(nodes(runs.get(2)).get(0).reason()).endsWith("previous logical date, 2027-03-02T00:00:00+08:00");
        for (long run : runs.subList(1, 3)) {
            executor.succeed(executor.begin("a"));
            awaitStatus(run, Status.SUCCEEDED);
        }
        assertThat(runs).map(run -> attempts(run, "a").size()).containsExactly(1, 2, 2, 1);
    }

    @Test
    void aDeadlineCountsFromTheDueTimeForARunThatNoExecutorTakesAndAPauseSendsNoBurst() {
        setTime(at("03-10T01:30"));
        upload("deadline: 1m\nalerts: {deadline: ['mailto:ops@example.org'], missed: ['mailto:ops@example.org']}\n"
                + ONE_JOB);
        ScheduleView hourly = schedule("hourly", Map.of("cron", HOURLY));
        restartAt(at("03-10T01:59"));
        setTime(at("03-10T02:00:45"));
        assertThat(runsOf(hourly)).hasSize(1);
        assertThat(alertKinds()).isEmpty();
        setTime(at("03-10T02:01"));
        assertThat(alertKinds()).containsExactly("DEADLINE");

        tell(hourly, "pause");
        setTime(at("03-10T08:10"));
        tell(hourly, "resume");
        setTime(at("03-10T08:12"));
        assertThat(alertKinds()).containsExactly("DEADLINE");
    }

    private List<String> alertKinds() {
        return get("/api/v1/alerts?project=" + project, JsonNode.class)
                .get("items")
                .valueStream()
                .map(alert -> alert.get("kind").asString())
                .toList();
    }
}
