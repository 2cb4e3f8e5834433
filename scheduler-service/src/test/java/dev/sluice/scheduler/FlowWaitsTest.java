package dev.sluice.scheduler;

import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.run.RunCount;
import dev.sluice.contracts.run.RunView;
import dev.sluice.contracts.wait.FlowDependencies;
import dev.sluice.contracts.wait.FlowDependencies.FlowDependency;
import dev.sluice.contracts.wait.FlowDependencies.FlowStart;
import dev.sluice.flow.engine.RunKind;
import dev.sluice.flow.engine.Status;
import dev.sluice.flow.project.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

class FlowWaitsTest extends WaitScenario {
    private static final String NOOP = "nodes: [{name: a, type: noop}]\n";
    private static final String HOURLY = """
            schedules: [{cron: '0 * * * *', timezone: UTC}]
            overlap: allow
            nodes:
              - {name: a, type: wait, config: {time: '${delay}'}}
            params: {delay: {default: 0s}}
            """;
    private static final String DAILY = "schedules: [{cron: '0 0 * * *', timezone: UTC}]\n";

    /** A second project, whose flow is also named {@code main}. */
    private final WaitScenario crm = new WaitScenario() {};

    @BeforeEach
    void prepareOtherProject() throws IOException {
        setTime(Instant.parse("2026-06-10T10:30:00Z"));
        crm.folder = Files.createTempDirectory(folder.getParent(), "crm");
        crm.executorId = executorId;
        crm.upload(NOOP);
    }

    @AfterEach
    void deleteProjects() throws IOException {
        crm.deliver(Long.MAX_VALUE, true);
        deliver(Long.MAX_VALUE, true);
        FileSystemUtils.deleteRecursively(crm.folder);
    }

    @Test
    void aDayWaitsForItsHoursSaysWhichAreLackingAndPassesOnceTheyAreRepaired() {
        crm.upload(HOURLY);
        upload(DAILY + waitFor("flow: " + crm.project + "/main"));
        IntStream.range(0, 24).filter(hour -> hour != 3 && hour != 5).forEach(hour -> runHour(hour, "0s"));
        long failed = runHour(3, "wrong");
        long day = submitFor("2026-06-02");

        awaitReason(
                day,
                "22 of 24 runs have succeeded; failed: 2026-06-02 03:00 (run %d); missing: 2026-06-02 05:00"
                        .formatted(failed));
        runHour(5, "0s");
        awaitReason(day, "23 of 24");
        restartAt(Scheduler.CLOCK.instant());
        post("/api/v1/runs/" + failed + "/resume", Map.of("parameters", Map.of("delay", "0s")));

        awaitStatus(day, Status.SUCCEEDED);
        assertThat(reason(day)).endsWith("all 24 runs have succeeded");
    }

    @Test
    void anotherProjectsRunsAreReadOnlyWithPermission() {
        Identity bo = Identity.of("bo" + projectId, EXECUTE);
        Scheduler.GATEWAY.knows(bo);
        upload(waitFor("flow: " + crm.project + "/main, match: date"));
        crm.submitFor("2026-06-02");
        long run = send(as(bo), "/api/v1/runs", request(Map.of("date", "2026-06-02")), RunView.class)
                .id();
        awaitReason(run, "there is no project '%s' in which user '%s' has READ".formatted(crm.project, bo.name()));

        crm.grants = List.of(new Grant(Grant.Kind.USER, bo.name(), List.of(READ)));
        crm.deliver();

        awaitStatus(run, Status.SUCCEEDED);
    }

    @Test
    void anUnknownFlowAndACycleAreWarnedAboutAndAreTheReason() {
        upload(waitFor("flow: " + crm.project + "/absent"));
        String absent = "project '%s' has no flow 'absent'".formatted(crm.project);
        assertThat(receipt.warnings())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("main.flow:2", absent);
        awaitReason(submit(), absent);

        crm.upload(waitFor("flow: " + project + "/main, match: date"));
        upload(waitFor("flow: " + crm.project + "/main, match: date"));
        String cycle =
                "flows depend on each other in a cycle: project%1$d/main waits for project%2$d/main, which waits for project%1$d/main"
                        .formatted(projectId, crm.projectId);
        assertThat(receipt.warnings()).singleElement().returns(cycle, Problem::what);
        awaitReason(submit(), cycle);
    }

    @Test
    void theEndOfARunStartsTheNextFlowForTheSamePeriodOnceHoweverOftenItEnds() {
        crm.upload(HOURLY);
        upload("startAfter: [{flow: %1$s/main, on: end}, %1$s/main]\n".formatted(crm.project) + NOOP);
        restartAt(Scheduler.CLOCK.instant());

        long upstream = runHour(3, "wrong");
        RunView started = awaitStatus(awaitStartAfter(upstream).run(), Status.SUCCEEDED);
        post("/api/v1/runs/" + upstream + "/resume", Map.of("parameters", Map.of("delay", "0s")));
        awaitStatus(upstream, Status.SUCCEEDED);
        restartAt(Scheduler.CLOCK.instant());
        awaitStartAfter(runHour(4, "0s"));

        assertThat(started.origin().kind()).isEqualTo(RunKind.AFTER_FLOW);
        assertThat(started.submittedBy()).isEqualTo("ana");
        assertThat(started.dates().intervalEnd()).isEqualTo("2026-06-02T04:00:00Z");
        assertThat(get("/api/v1/runs/count?project=" + project, RunCount.class).count())
                .isEqualTo(2);
    }

    @Test
    void aFlowThatWasStartedByAnotherCanBeWaitedForThoughItHasNoSchedule() throws IOException {
        crm.upload(HOURLY);
        Files.writeString(folder.resolve("clean.flow"), "startAfter: " + crm.project + "/main\n" + NOOP);
        upload("schedules: [{cron: '0 */2 * * *', timezone: UTC}]\n" + waitFor("flow: clean"));
        long run = submitFor("2026-06-02 02:00");

        runHour(2, "0s");
        runHour(3, "wrong");
        awaitReason(run, "missing: 2026-06-02 03:00 to 2026-06-02 04:00");
        runHour(3, "0s");

        awaitStatus(run, Status.SUCCEEDED);
    }

    @Test
    void runsThatRetentionHasDeletedStillCountAsTheyEnded() {
        crm.upload("overlap: allow\nnodes: [{name: a, type: wait, config: {time: '${delay}'}}]\n"
                + "schedules: [{cron: '0 * * * *', timezone: UTC, catchup: none}]");
        runHour(2, "0s");
        long failed = runHour(3, "wrong");
        setTime(Scheduler.CLOCK.instant().plus(Duration.ofDays(401)));
        RetentionTest.purge();
        assertThat(refusal(() -> run(failed))).startsWith("RUN_NOT_FOUND");
        upload("schedules: [{cron: '0 */2 * * *', timezone: UTC}]\n" + waitFor("flow: " + crm.project + "/main"));

        long run = submitFor("2026-06-02 02:00");

        awaitReason(run, "1 of 2 runs have succeeded; failed: 2026-06-02 03:00 (run %d)".formatted(failed));
        runHour(3, "0s");
        awaitStatus(run, Status.SUCCEEDED);
    }

    @Test
    void aStartThatIsRefusedSaysWhy() {
        locks.put("main", "Closed for the audit.");
        upload("startAfter: " + crm.project + "/main\n" + NOOP);
        assertThat(awaitStartAfter(crm.submit()).refusal()).endsWith("is locked. Closed for the audit.");

        locks.clear();
        deliver();
        crm.upload("startAfter: " + project + "/main\n" + NOOP);
        assertThat(awaitStartAfter(crm.submit()).refusal()).isEqualTo("The flows would start each other for ever.");
    }

    @Test
    void theLinksOfAFlowShowOnlyWhatTheCallerMayRead() {
        Identity bo = Identity.of("bo");
        crm.grants = List.of(new Grant(Grant.Kind.USER, "bo", List.of(READ)));
        crm.deliver();
        upload(waitFor("flow: " + crm.project + "/main"));
        String path = "/api/v1/dependencies?flow=main&project=" + crm.project;

        assertThat(get(path, FlowDependencies.class).downstream())
                .containsExactly(new FlowDependency(project, "main", "w", null, null, null));
        assertThat(as(bo).get().uri(path).retrieve().body(FlowDependencies.class))
                .isEqualTo(new FlowDependencies(List.of(), List.of(), 1));

        upload(NOOP);
        assertThat(get(path, FlowDependencies.class).downstream()).isEmpty();
    }

    private long runHour(int hour, String delay) {
        return crm.submit(Map.of("date", "2026-06-02 %02d:00".formatted(hour), "parameters", Map.of("delay", delay)))
                .id();
    }

    private FlowStart awaitStartAfter(long run) {
        return eventually()
                .until(
                        () -> get("/api/v1/dependencies?flow=main&project=" + project, FlowDependencies.class)
                                .upstream()
                                .get(0)
                                .lastStart(),
                        start -> start != null
                                && start.afterRun() == run
                                && (start.run() != null || start.refusal() != null));
    }
}
