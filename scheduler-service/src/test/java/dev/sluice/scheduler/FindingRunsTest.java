package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LoggedAttempt;
import dev.sluice.contracts.overview.Overview;
import dev.sluice.contracts.overview.SearchHit;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunGrid;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.flow.engine.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;

/** The reads behind the History, Grid and Overview pages and the searches. */
class FindingRunsTest extends EventScenario {
    private final Identity bo = Identity.of("bo" + projectId);

    private long submit(String label, String date) {
        return submit(Map.of("label", label, "date", date)).id();
    }

    private List<Long> runs(String query, Object... values) {
        Page<RunView> page = scheduler
                .api()
                .get()
                .uri("/api/v1/runs?" + query, values)
                .retrieve()
                .body(new ParameterizedTypeReference<>() {});
        return page.items().stream().map(RunView::id).toList();
    }

    private List<Long> ownRuns(String query, Object... values) {
        return runs("project=" + project + "&" + query, values);
    }

    private <T> T getAs(Identity user, String path, Class<T> type) {
        return scheduler.as(user).get().uri(path).retrieve().body(type);
    }

    @Test
    void textIsFoundOnceBeforeAndAfterARunEnds() {
        upload("nodes: [{name: a, type: command, config: {command: 'true'}}]");
        long run = submit("quarterly", "2020-01-01");
        assertThat(ownRuns("text=quarter")).containsExactly(run);

        executor.succeed(executor.begin("a"));
        awaitStatus(run, Status.SUCCEEDED);

        assertThat(ownRuns("text=quarter")).containsExactly(run);
    }

    @Test
    void textIsFoundInLabelsAndFlowsInAnyCaseAndScriptAndStaysText() {
        upload(NOTHING);
        long payroll = submit("PayRoll 100% März", "2020-01-01");
        long chinese = submit("日终对账 payroll", "2020-01-02");
        long other = submit("pay_off", "2020-01-03");

        assertThat(ownRuns("text={t}", " payROLL ")).containsExactly(chinese, payroll);
        assertThat(ownRuns("text=payroll&cursor=" + chinese)).containsExactly(payroll);
        assertThat(ownRuns("text=pay&skip=1&limit=1")).containsExactly(chinese);
        assertThat(runs("text={t}", "对账")).containsExactly(chinese);
        assertThat(ownRuns("text={t}", "MÄRZ")).containsExactly(payroll);
        assertThat(ownRuns("text={t}", "%")).containsExactly(payroll);
        assertThat(ownRuns("text={t}", "pay_")).containsExactly(other);
        assertThat(ownRuns("text=payroll&submittedBy=admin&dateTo=2020-01-01T00:00:00Z"))
                .containsExactly(payroll);
        assertThat(ownRuns("text=MAIN")).hasSize(3);
        assertThat(ownRuns("text=rollpay")).isEmpty();
        assertThat(get("/api/v1/runs/count?text=payroll&project=" + project, RunCount.class)
                        .count())
                .isEqualTo(2);
    }

    @Test
    void runsAreFoundByWhoSubmittedThemWhenHowAndForWhichDate() {
        upload(NOTHING);
        long march = submit("a", "2020-03-01");
        long january = submit("b", "2020-01-01");
        long january2 = submit("c", "2020-01-01");
        long february = scheduler
                .as(Identity.of(bo.name(), Permission.ADMIN))
                .post()
                .uri("/api/v1/runs")
                .contentType(MediaType.APPLICATION_JSON)
                .body(request(Map.of("date", "2020-02-01")))
                .retrieve()
                .body(RunView.class)
                .id();
        Instant between = run(january2).submittedAt();

        assertThat(runs("submittedBy=" + bo.name())).containsExactly(february);
        assertThat(ownRuns("from={t}", between)).containsExactly(february, january2);
        assertThat(ownRuns("to={t}", between)).containsExactly(january, march);
        assertThat(ownRuns("dateFrom=2020-01-01T00:00:00Z")).containsExactly(march, february, january2, january);
        assertThat(ownRuns("dateTo=2020-02-01T00:00:00Z&cursor=" + january2)).containsExactly(january);
        assertThat(ownRuns("origin=MANUAL&origin=BACKFILL")).hasSize(4);
        assertThat(ownRuns("origin=SCHEDULE")).isEmpty();
        assertThat(refusal(() -> ownRuns("to={t}", Instant.MAX))).startsWith("INVALID_REQUEST");
    }

    @Test
    void theGridHasTheJobsOfEveryVersionInOrderAndEachRunsLatestAttempts() {
        upload("""
                nodes:
                  - {name: gone, type: noop, dependsOn: [a]}
                  - {name: a, type: command, config: {command: 'true', retries: 1}}
                """);
        long old = submit("old", "2020-01-02");
        executor.fail(executor.begin("a"));
        executor.succeed(executor.begin("a"));
        awaitStatus(old, Status.SUCCEEDED);
        upload("""
                nodes:
                  - {name: z, type: noop, dependsOn: [sub]}
                  - {name: sub, type: flow, dependsOn: [a], nodes: [{name: inner, type: noop}]}
                  - {name: a, type: command, config: {command: 'true'}}
                """);
        long live =
                submit(Map.of("date", "2020-01-01", "disabled", List.of("z"))).id();
        executor.begin("a");
        awaitJob(live, "a", Status.RUNNING);
        String path = "/api/v1/runs/grid?flow=main&project=" + project;

        RunGrid grid = get(path, RunGrid.class);

        assertThat(grid.jobs()).map(RunGrid.GridJob::path).containsExactly("a", "sub", "sub:inner", "z", "gone");
        assertThat(grid.runs()).map(column -> column.run().id()).containsExactly(old, live);
        assertThat(grid.runs().get(0).statuses()).containsExactly(Status.SUCCEEDED, null, null, null, Status.SUCCEEDED);
        assertThat(grid.runs().get(0).millis().get(0)).isNotNegative();
        assertThat(grid.runs().get(1).statuses())
                .containsExactly(Status.RUNNING, Status.READY, Status.READY, Status.DISABLED, null);
        assertThat(grid.runs().get(1).millis()).containsOnlyNulls();
        RunGrid rest =
                get(path + "&cursor=" + get(path + "&limit=1", RunGrid.class).next(), RunGrid.class);
        assertThat(rest.runs()).map(column -> column.run().id()).containsExactly(live);
        assertThat(rest.next()).isNull();
        assertThat(refusal(() -> getAs(bo, path, RunGrid.class))).startsWith("FORBIDDEN");
        assertThat(refusal(() -> get(path.replace("main", "nope"), RunGrid.class)))
                .startsWith("FLOW_NOT_FOUND");
    }

    @Test
    void theOverviewShowsAFailureUntilItsFlowHasEndedWellAgain() {
        upload(CHAIN);
        long failed = submit();
        executor.fail(executor.begin("a"));
        awaitStatus(failed, Status.FAILED);
        assertThat(getAs(bo, "/api/v1/overview", Overview.class).failing().total())
                .isZero();
        letRead(bo.name());

        assertThat(getAs(bo, "/api/v1/overview", Overview.class).failing().items())
                .map(item -> item.run().id() + " " + item.job() + " " + item.reason())
                .containsExactly(failed + " a exit code 3");

        runChain();
        assertThat(getAs(bo, "/api/v1/overview", Overview.class).failing().items())
                .isEmpty();
    }

    @Test
    void theOverviewShowsWhatIsLateWaitsRunsAndIsDueNext() {
        upload("""
                deadline: 1h
                schedules: [{name: later, cron: '0 0 0 1 1 ? 2098'}, {name: sooner, cron: '0 0 0 1 1 ? 2097'}]
                nodes: [{name: a, type: command, config: {command: 'true', retries: 1, retry.backoff: 86400000}}]
                """);
        long first = submit();
        executor.fail(executor.begin("a"));
        eventually().until(() -> attempts(first, "a").size() == 2);
        setTime(Scheduler.CLOCK.instant().plus(Duration.ofHours(2)));
        long queued = submit();

        Overview overview = get("/api/v1/overview?project=" + project, Overview.class);

        assertThat(overview.late().items()).map(item -> item.run().id()).containsExactly(first);
        assertThat(overview.running().items()).map(item -> item.run().id()).containsExactly(first);
        assertThat(overview.waiting().items())
                .allMatch(item -> item.reason() != null)
                .map(item -> item.run().id() + " " + item.job())
                .containsExactly(first + " a", queued + " null");
        assertThat(overview.dueNext()).map(ScheduleView::name).containsExactly("sooner", "later");
        assertThat(get("/api/v1/overview?limit=1&project=" + project, Overview.class)
                        .waiting())
                .matches(section -> section.total() == 2 && section.items().size() == 1);
        String unfinished = "/api/v1/runs/unfinished?project=" + project + "&flow=";
        assertThat(get(unfinished + "main", long[].class)).containsExactly(first, queued);
        assertThat(get(unfinished + "other", long[].class)).isEmpty();
        ask(queued, "kill");
        assertThat(get(unfinished + "main", long[].class)).containsExactly(first);
        ask(first, "kill");
    }

    @Test
    void namesAreFoundInTheCurrentVersionsOfReadableProjects() throws IOException {
        Files.writeString(folder.resolve("remains.flow"), NOTHING);
        upload(NOTHING);
        assertThat(getAs(bo, "/api/v1/search?text=main", SearchHit[].class)).isEmpty();
        letRead(bo.name());

        assertThat(getAs(bo, "/api/v1/search?text=MAIN", SearchHit[].class))
                .containsExactly(new SearchHit(project, "main"), new SearchHit(project, "remains"));
        assertThat(getAs(bo, "/api/v1/search?text=proj", SearchHit[].class)).startsWith(new SearchHit(project, null));

        Files.delete(folder.resolve("remains.flow"));
        uploadFolder();
        assertThat(getAs(bo, "/api/v1/search?text=proj/ain", SearchHit[].class))
                .containsExactly(new SearchHit(project, "main"));
    }

    @Test
    void logsAreListedFromTheNewestRunAndACursorStartsWithItsOwn() {
        upload(CHAIN);
        long older = runChain();
        long newer = runChain();

        List<LoggedAttempt> all = logs("project=" + project);

        assertThat(all)
                .map(log -> log.run() + log.job())
                .containsExactly(newer + "a", newer + "b", older + "a", older + "b");
        assertThat(logs("flow=main&project=" + project + "&cursor=" + all.get(1).cursor()))
                .isEqualTo(all.subList(1, 4));
        assertThat(logs("run=" + older + "&job=b&attempt=0")).containsExactly(all.get(3));
        assertThat(refusal(() -> logs("job=b"))).startsWith("INVALID_REQUEST");
        assertThat(refusal(() -> getAs(bo, "/api/v1/logs?run=" + older, String.class)))
                .startsWith("FORBIDDEN");
    }

    private List<LoggedAttempt> logs(String query) {
        Page<LoggedAttempt> page = scheduler
                .api()
                .get()
                .uri("/api/v1/logs?" + query)
                .retrieve()
                .body(new ParameterizedTypeReference<>() {});
        return page.items();
    }
}
