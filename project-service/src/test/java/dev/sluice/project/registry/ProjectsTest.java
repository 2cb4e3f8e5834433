package dev.sluice.project.registry;

import static java.util.Locale.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectDescription;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.platform.testing.TestLogin;
import dev.sluice.project.Api;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import dev.sluice.project.Zip;
import jakarta.persistence.EntityManagerFactory;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;

class ProjectsTest extends ServiceScenario {
    @Test
    void aSearchFindsPartOfANameOrADescriptionInAnyCase() {
        String word = unusedName();
        newProject("a-" + word);
        projects()
                .post(new NewProject("b-" + unusedName(), "100% of " + word.toUpperCase(Locale.ROOT)), "")
                .ok();

        assertThat(projects()
                        .get("?text={text}", " " + word.toUpperCase(Locale.ROOT))
                        .asPageOf(ProjectView.class)
                        .items())
                .map(project -> project.name().charAt(0))
                .containsExactly('a', 'b');
        assertThat(projects()
                        .get("?text={text}", "%" + word)
                        .asPageOf(ProjectView.class)
                        .items())
                .isEmpty();
    }

    @Test
    void aProjectIsFoundInAnyLetterCaseAndKeepsItsSpelling() {
        String name = unusedName() + "_a|b";
        ProjectView created =
                projects().post(new NewProject(name, "Orders"), "").as(ProjectView.class);

        ProjectView found = projects().get("/{name}", name.toUpperCase(ROOT)).as(ProjectView.class);

        assertThat(found).isEqualTo(created);
        assertThat(found.name()).isEqualTo(name);
        assertThat(found.version()).isNull();
    }

    @Test
    void aNameIsTakenInEveryLetterCase() {
        String name = newProject().name().toUpperCase(ROOT);

        assertThat(projects().post(new NewProject(name, null), "").refused(ErrorCode.PROJECT_EXISTS))
                .contains(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "9lives", "_x", "two words", "a/b", "a.b", "café", "line\n"})
    void aBadNameIsRefusedWithTheRule(String name) {
        assertThat(projects().post(new NewProject(name, null), "").refused(ErrorCode.INVALID_REQUEST))
                .contains("Start with a letter");
    }

    @Test
    void namesAndDescriptionsHaveALength() {
        projects().post(new NewProject("n".repeat(64), "d".repeat(2048)), "").ok();

        projects().post(new NewProject("n".repeat(65), null), "").refused(ErrorCode.INVALID_REQUEST);
        assertThat(projects()
                        .post(new NewProject(unusedName(), "d".repeat(2049)), "")
                        .refused(ErrorCode.TOO_LARGE))
                .contains("2048");
    }

    @Test
    void deletingFreesTheNameWhileExecutorsStillGetTheArchive() {
        Zip zip = Zip.ofJob("load");
        TestProject old = deploy(zip);

        old.api().delete("").ok();

        old.api().get("").refused(ErrorCode.PROJECT_NOT_FOUND);
        assertThat(scheduler.state(old.id()).deleted()).isTrue();
        TestProject successor = newProject(old.name());
        assertThat(successor.id()).isNotEqualTo(old.id());
        assertThat(successor.versionNumbers()).isEmpty();
        assertThat(attemptIn(old, 1).get("/archive").ok()).isEqualTo(zip.bytes());
    }

    @Test
    void projectsArePagedByNameWithoutTheDeletedOnes() {
        Api pager = projects().withToken(TestLogin.token("pager", Permission.ADMIN));
        List.of("page-c", "Page-B", "page-a", "page-d")
                .forEach(name -> pager.post(new NewProject(name, null), "").ok());
        pager.delete("/page-c").ok();

        Page<ProjectView> first = pager.get("?user=pager&limit=2").asPageOf(ProjectView.class);
        Page<ProjectView> second =
                pager.get("?user=pager&limit=2&cursor={next}", first.next()).asPageOf(ProjectView.class);

        assertThat(first.items()).extracting(ProjectView::name).containsExactly("page-a", "Page-B");
        assertThat(second.items()).extracting(ProjectView::name).containsExactly("page-d");
        assertThat(second.next()).isNull();
        assertThat(pager.get("?limit=1001").refused(ErrorCode.INVALID_REQUEST)).contains("1000");
    }

    @Test
    void aPageFetchesTheGrantsAndProxyUsersOfAllItsProjectsAtOnce(@Autowired EntityManagerFactory entities) {
        IntStream.range(0, 20).forEach(i -> newProject());
        Statistics statistics = entities.unwrap(SessionFactory.class).getStatistics();
        long before = statistics.getCollectionFetchCount();

        Page<ProjectView> page = projects().get("?limit=1000").asPageOf(ProjectView.class);

        assertThat(page.items()).hasSizeGreaterThanOrEqualTo(20);
        assertThat(statistics.getCollectionFetchCount() - before).isEqualTo(2);
    }

    @Test
    void theLogSaysWhoDidWhatNewestFirst() {
        TestProject project = deploy(Zip.ofJob("load"));
        project.api()
                .withToken(TestLogin.token("editor", Permission.ADMIN))
                .put(new ProjectDescription("地理 <b>"), "/description")
                .ok();

        assertThat(project.view())
                .extracting(ProjectView::description, ProjectView::createdBy, ProjectView::changedBy)
                .containsExactly("地理 <b>", "admin", "editor");
        assertThat(project.log())
                .extracting(ProjectEvent::user, ProjectEvent::type, ProjectEvent::message)
                .containsExactly(
                        tuple("editor", ProjectEvent.Type.DESCRIPTION, "Changed the description to '地理 <b>'"),
                        tuple("admin", ProjectEvent.Type.UPLOADED, "Uploaded sales.zip as version 1"),
                        tuple("admin", ProjectEvent.Type.CREATED, "Created the project"));
    }

    @Test
    void theLogIsPagedByCursorOrBySkipping() {
        TestProject project = deploy(Zip.ofJob("load"));

        String next =
                project.api().get("/log?limit=1").asPageOf(ProjectEvent.class).next();

        for (String query : List.of("cursor=" + next, "skip=1")) {
            assertThat(project.api()
                            .get("/log?" + query)
                            .asPageOf(ProjectEvent.class)
                            .items())
                    .extracting(ProjectEvent::type)
                    .containsExactly(ProjectEvent.Type.CREATED);
        }
        project.api().get("/log?skip=-1").refused(ErrorCode.INVALID_REQUEST);
    }
}
