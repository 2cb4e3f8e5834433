package dev.sluice.project.registry;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.CREATEPROJECTS;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;
import static dev.sluice.contracts.api.ErrorCode.FORBIDDEN;
import static dev.sluice.contracts.project.Grant.Kind.GROUP;
import static dev.sluice.contracts.project.Grant.Kind.USER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.NewProject;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.project.Api;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import dev.sluice.project.Zip;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PermissionsTest extends ServiceScenario {

    private static final Zip SCHEDULED = Zip.ofFlow("""
            schedules: [{name: noon, cron: '0 12 * * *'}]
            nodes: [{name: a, type: noop}]
            """);

    private final String name = "bo-" + UUID.randomUUID();
    private final Identity bo = Identity.of(name);

    @Test
    void aGrantAndItsRevocationCountAtOnceAndReachTheSchedulerFirst() {
        TestProject project = newProject();
        Api asBo = project.as(bo).api();
        assertThat(asBo.get("/versions").refused(FORBIDDEN))
                .startsWith("User '%s' does not have READ in project '%s'.".formatted(name, project.name()));

        project.grant(name, READ);
        asBo.get("/versions").ok();
        assertThat(scheduler.state(project.id()).grants()).contains(new Grant(USER, name, List.of(READ)));

        project.api().delete("/grants?kind=USER&name={name}", name).ok();
        asBo.get("/versions").refused(FORBIDDEN);
        assertThat(scheduler.state(project.id()).grants()).map(Grant::name).containsExactly("admin");
    }

    @Test
    void aRevocationThatTheSchedulerHasNotConfirmedIsNoSuccessButStands() {
        TestProject project = newProject();
        project.grant(name, READ);
        scheduler.setAway(true);

        project.api().delete("/grants?kind=USER&name={name}", name).refused(ErrorCode.UNAVAILABLE);

        project.as(bo).api().get("/versions").refused(FORBIDDEN);
        scheduler.setAway(false);
        eventually().until(() -> scheduler.state(project.id()).grants().size() == 1);
    }

    @Test
    void pagesHoldOnlyTheCallersProjectsAndAreFull() {
        var expected = new ArrayList<String>();
        String prefix = unusedName();
        for (int i = 0; i < 6; i++) {
            TestProject project = newProject(prefix + i);
            if (i % 2 == 1) {
                Grant grant =
                        i == 3 ? new Grant(GROUP, name + "s", List.of(WRITE)) : new Grant(USER, name, List.of(READ));
                project.api().put(grant, "/grants").ok();
                expected.add(project.name());
            }
        }
        Api asBo = projects().as(bo.inGroups(name + "s"));

        Page<ProjectView> first = asBo.get("?limit=2").asPageOf(ProjectView.class);
        Page<ProjectView> second =
                asBo.get("?limit=2&cursor={at}", first.next()).asPageOf(ProjectView.class);

        assertThat(first.items()).map(ProjectView::name).isEqualTo(expected.subList(0, 2));
        assertThat(second.items()).map(ProjectView::name).containsExactly(expected.get(2));
        assertThat(second.next()).isNull();
        assertThat(namesListedFor(Identity.of("stranger"))).isEmpty();
    }

    @Test
    void anAdminsTokenForOneProjectReachesThatAlone() {
        TestProject mine = newProject();
        TestProject other = newProject();
        Identity token = Identity.of(name, ADMIN).limitedTo(new Scope(Set.of(ADMIN), List.of(mine.name())));

        assertThat(namesListedFor(token)).containsExactly(mine.name());
        assertThat(other.as(token).api().get("").refused(FORBIDDEN)).startsWith("This API token does not have READ");
        projects().as(token).post(new NewProject(unusedName(), null), "").refused(FORBIDDEN);
        // A deploy script creates its project before each upload.
        projects().as(token).post(new NewProject(mine.name(), null), "").refused(ErrorCode.PROJECT_EXISTS);
    }

    @Test
    void theViewSaysWhatTheCallerMayDoAndShowsGrantsToReadersOnly() {
        TestProject project = newProject();
        project.grant(name, WRITE, EXECUTE);

        ProjectView view = project.as(bo).view();

        assertThat(view.permissions()).containsExactly(WRITE, EXECUTE);
        assertThat(view.grants()).isEmpty();
        assertThat(view.proxyUsers()).isEmpty();
        assertThat(project.as(Identity.of(name, READ)).view().grants()).hasSize(2);
    }

    @Test
    void whoeverMayCreateAProjectBecomesItsAdmin() {
        var request = new NewProject(unusedName(), null);
        projects().as(bo).post(request, "").refused(FORBIDDEN);

        projects().as(Identity.of(name, CREATEPROJECTS)).post(request, "").ok();

        ProjectView view = projects().as(bo).get("/" + request.name()).as(ProjectView.class);
        assertThat(view.permissions()).contains(ADMIN);
        assertThat(view.proxyUsers())
                .as("nobody has said that the OS user is theirs")
                .isEmpty();
    }

    @Test
    void aProjectsAdminGainsNothingBeyondIt() {
        TestProject project = newProject();
        project.grant(name, ADMIN);
        Api asBo = project.as(new Identity(name, Set.of(), Set.of(), Set.of("etl"), null))
                .api();

        asBo.put(new Grant(USER, name, List.of(CREATEPROJECTS)), "/grants").refused(ErrorCode.INVALID_REQUEST);
        assertThat(asBo.put(null, "/proxy-users?name=postgres").refused(FORBIDDEN))
                .contains("Ask an admin of the server");
        asBo.put(null, "/proxy-users?name=etl").ok();

        assertThat(project.view().proxyUsers()).containsExactly("admin", "etl");
    }

    @Test
    void filesWithASchedulePassOnlyFromSomeoneWhoMaySchedule() {
        TestProject project = deploy(SCHEDULED);
        project.grant(name, WRITE);
        TestProject asBo = project.as(bo);

        assertThat(asBo.tryUpload(SCHEDULED.bytes()).refused(FORBIDDEN))
                .contains("has a schedule or startAfter in its file", "does not have SCHEDULE");
        asBo.api().post(null, "/versions/1/restore").refused(FORBIDDEN);
        assertThat(project.versionNumbers()).containsExactly(1);

        project.grant(name, WRITE, SCHEDULE);
        project.as(bo.limitedTo(new Scope(Set.of(WRITE), null)))
                .tryUpload(SCHEDULED.bytes())
                .refused(FORBIDDEN);
        assertThat(asBo.upload(SCHEDULED).version().number()).isEqualTo(2);
    }

    @Test
    void aDeletedUsersGrantsGoAndThoseOfAGroupOfThatNameStay() {
        TestProject project = newProject();
        project.grant(name, READ);
        project.api().put(new Grant(GROUP, name, List.of(READ)), "/grants").ok();

        internal().delete("/grants?kind=USER&name={name}", name).ok();

        project.as(bo).api().get("").refused(FORBIDDEN);
        assertThat(scheduler.state(project.id()).grants())
                .filteredOn(grant -> grant.name().equals(name))
                .map(Grant::kind)
                .containsExactly(GROUP);
    }

    private List<String> namesListedFor(Identity user) {
        return projects().as(user).get("").asPageOf(ProjectView.class).items().stream()
                .map(ProjectView::name)
                .toList();
    }
}
