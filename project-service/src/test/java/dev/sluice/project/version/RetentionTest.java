package dev.sluice.project.version;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.project.Api.Reply;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import dev.sluice.project.Zip;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Three versions are kept. */
class RetentionTest extends ServiceScenario {
    @Test
    void aRunKeepsItsVersionHoweverManyFollow() {
        TestProject project = projectWithVersions(6);

        scheduler.setVersionsInUse(project.id(), 1, 6);

        eventually().untilAsserted(() -> assertThat(project.versionNumbers()).containsExactly(6, 5, 4, 1));
        assertThat(executorFetches(project, 1).ok()).isEqualTo(version(1).bytes());
        executorFetches(project, 2).refused(ErrorCode.VERSION_NOT_FOUND);
        assertThat(project.log())
                .filteredOn(event -> event.type() == ProjectEvent.Type.PURGED)
                .extracting(ProjectEvent::message)
                .containsExactly("Purged version 3", "Purged version 2");
    }

    @Test
    void nothingIsPurgedWhileTheSchedulerCannotSayWhatIsInUse() {
        TestProject project = projectWithVersions(4);

        awaitAWholeRound(project);

        assertThat(project.versionNumbers()).containsExactly(4, 3, 2, 1);
    }

    @Test
    void nothingIsPurgedWhileAChangeIsUndelivered() {
        TestProject witness = projectWithVersions(4);
        TestProject project = projectWithVersions(3);
        scheduler.setVersionsInUse(project.id(), 3);
        scheduler.setAway(true);

        project.tryUpload(version(4).bytes()).refused(ErrorCode.UNAVAILABLE);
        awaitAWholeRound(witness);

        assertThat(project.versionNumbers()).containsExactly(4, 3, 2, 1);
        scheduler.setAway(false);
        eventually().untilAsserted(() -> assertThat(project.versionNumbers()).containsExactly(4, 3, 2));
    }

    @Test
    void aRestoredVersionOutlivesItsOriginal() {
        TestProject project = projectWithVersions(3);
        project.api().post(null, "/versions/1/restore").ok();

        scheduler.setVersionsInUse(project.id(), 4);

        eventually().untilAsserted(() -> assertThat(project.versionNumbers()).containsExactly(4, 3, 2));
        assertThat(executorFetches(project, 4).ok()).isEqualTo(version(1).bytes());
    }

    @Test
    void aDeletedProjectKeepsOnlyWhatRunsUseAndTheSpaceIsFreed(@Autowired JdbcClient sql) {
        TestProject project = projectWithVersions(2);
        project.api().delete("").ok();

        scheduler.setVersionsInUse(project.id(), 1);

        eventually().untilAsserted(() -> executorFetches(project, 2).refused(ErrorCode.VERSION_NOT_FOUND));
        assertThat(executorFetches(project, 1).ok()).isEqualTo(version(1).bytes());
        assertThat(sql.sql("select count(*) from content where id not in (select content_id from project_version)")
                        .query(Long.class)
                        .single())
                .isZero();
    }

    private TestProject projectWithVersions(int count) {
        TestProject project = newProject();
        IntStream.rangeClosed(1, count).forEach(number -> project.upload(version(number)));
        return project;
    }

    private static Zip version(int number) {
        return Zip.ofJob("load").with("v.txt", "version " + number);
    }

    private Reply executorFetches(TestProject project, int version) {
        return attemptIn(project, version).get("/archive");
    }

    /** The first question may be from a round that had already begun; the third shows that the next has ended. */
    private static void awaitAWholeRound(TestProject withOldVersions) {
        int asked = scheduler.timesAskedAbout(withOldVersions.id());
        eventually().until(() -> scheduler.timesAskedAbout(withOldVersions.id()) >= asked + 3);
    }
}
