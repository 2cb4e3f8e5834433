package dev.sluice.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.contracts.catalog.ProjectState;
import dev.sluice.contracts.schedule.ScheduleView;
import dev.sluice.contracts.schedule.ScheduleView.Source;
import dev.sluice.contracts.schedule.ScheduleView.Status;
import dev.sluice.flow.project.Problem;
import dev.sluice.scheduler.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UploadedSchedulesTest extends ScheduleScenario {
    private static final String TWO_SCHEDULES = """
            schedules:
              - {name: early, cron: '0 4 * * *', params: {region: eu}}
              - {name: often, every: 90m}
            """;

    @BeforeEach
    void atThree() {
        setTime(at("03-10T03:00"));
    }

    @Test
    void schedulesSurviveUploadsAndOneWhoseFlowIsGoneWaitsForIt() throws IOException {
        write("x.job", "type=noop");
        write("y.job", "type=noop");
        uploadFolder();
        var timing = Map.of("cron", "0 0 4 * * ?");
        var sla = List.of(Map.of("after", "PT1H", "alert", true, "recipients", List.of()));
        var x = schedule("daily", timing, Map.of("flow", "x", "deadlines", sla));
        var y = schedule("daily", timing, Map.of("flow", "y", "deadlines", sla));

        write("y.job", "type=noop\nchanged=true");
        uploadFolder();
        assertThat(receipt.warnings()).isEmpty();
        assertThat(schedules("")).containsExactly(x, y);

        write("z.job", "type=noop\ndependencies=y");
        uploadFolder();
        assertThat(receipt.warnings())
                .map(Problem::what)
                .containsExactly("the schedule 'daily' of flow 'y' is suspended, because the project has no flow 'y'");
        assertThat(reread(x)).isEqualTo(x);
        assertThat(reread(y).status()).isEqualTo(Status.SUSPENDED);
        setTime(at("03-10T04:00"));

        Files.delete(folder.resolve("z.job"));
        uploadFolder();
        setTime(at("03-11T04:00"));
        awaitLedger(x, "RAN 03-10T04:00:00", "RAN 03-11T04:00:00");
        awaitLedger(y, "SUSPENDED 03-10T04:00:00", "RAN 03-11T04:00:00");
    }

    @Test
    void anUploadWarnsOfOptionsThatNameAJobWhichIsGone() {
        upload(CHAIN);
        var schedule = schedule("partial", Map.of("cron", HOURLY), Map.of("disabled", List.of("b")));

        upload(NOOP);

        assertThat(receipt.warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.what()).contains("no job 'b'"));
        assertThat(reread(schedule).status()).isEqualTo(Status.SUSPENDED);
        assertThat(schedule("partial", Map.of("cron", HOURLY)).status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aFilesSchedulesKeepTheirIdsPausesAndTimesUntilTheFileChanges() {
        upload(TWO_SCHEDULES + NOOP);
        assertThat(schedules(""))
                .extracting(ScheduleView::name, ScheduleView::source, ScheduleView::owner)
                .containsExactly(tuple("early", Source.FILE, "ana"), tuple("often", Source.FILE, "ana"));
        var early = tell(schedules("").get(0), "pause");
        var often = schedules("").get(1);

        setTime(at("03-10T03:30"));
        upload(TWO_SCHEDULES + NOOP);
        assertThat(schedules("")).containsExactly(early, often);

        upload("schedules: [{name: early, cron: '0 5 * * *', params: {region: us}}]\n" + NOOP);
        assertThat(schedules("")).map(ScheduleView::id).containsExactly(early.id());
        assertThat(tell(early, "resume").next().due()).isEqualTo(at("03-10T05:00"));
        setTime(at("03-10T05:00"));
        awaitLedger(early, "RAN 03-10T05:00:00");
        assertThat(runsOf(early).get(0).options().parameters()).containsEntry("region", "us");
    }

    @Test
    void aFilesScheduleCanBeDeletedThroughTheApiOnlyOnceItsFlowIsGone() throws IOException {
        upload(TWO_SCHEDULES + NOOP);
        var early = schedules("").get(0);
        assertThat(refusal(() -> delete(pathOf(early)))).startsWith("CONFLICT");
        assertThat(refusal(() -> schedule("early", Map.of("cron", HOURLY)))).startsWith("CONFLICT");
        assertThat(refusal(() -> put(pathOf(early) + "/run", request(Map.of()), String.class)))
                .startsWith("CONFLICT");

        Files.move(folder.resolve("main.flow"), folder.resolve("renamed.flow"));
        uploadFolder();
        delete(pathOf(early));

        assertThat(schedules("&flow=main"))
                .extracting(ScheduleView::name, ScheduleView::status)
                .containsExactly(tuple("often", Status.SUSPENDED));
    }

    @Test
    void deletingAProjectRemovesItsSchedules() {
        upload(TWO_SCHEDULES + NOOP);
        var own = schedule("own", Map.of("cron", HOURLY));

        deliver(1000, true);

        assertThat(page(SCHEDULES + "?projectId=" + projectId, ScheduleView.class)
                        .items())
                .isEmpty();
        setTime(at("03-10T04:00"));
        assertThat(runsOf(own)).isEmpty();
    }

    @Test
    void aDeliveryThatALeaderStoredJustBeforeItDiedIsActedOnByTheNext() {
        upload(TWO_SCHEDULES + NOOP);
        upload(NOOP);
        var first = new ProjectState.Version(1, "digest1", "ana", Instant.EPOCH);
        SCHEDULER
                .bean(Catalog.class)
                .store(new ProjectState(
                        projectId, 1000, project, false, first, List.of(), Map.of(), grants, osAccess, null));
        assertThat(schedules("")).isEmpty();

        restartAt(at("03-10T03:01"));

        assertThat(schedules("")).map(ScheduleView::name).containsExactly("early", "often");
    }
}
