package dev.sluice.project.registry;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.WRITE;
import static dev.sluice.contracts.project.Grant.Kind.GROUP;
import static dev.sluice.contracts.project.Grant.Kind.USER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.project.ServiceScenario;
import dev.sluice.project.TestProject;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccessTest extends ServiceScenario {
    private static final Grant CREATOR = new Grant(USER, "admin", List.of(ADMIN));

    @Test
    void theCreatorIsAdminAndProxyUser() {
        ProjectView project = newProject().view();

        assertThat(project.grants()).containsExactly(CREATOR);
        assertThat(project.proxyUsers()).containsExactly("admin");
    }

    @Test
    void aGrantReplacesTheEarlierOneOfThatUserOrGroupOnly() {
        TestProject project = newProject();
        project.api()
                .put(new Grant(GROUP, "etl", List.of(READ, WRITE)), "/grants")
                .ok();
        project.api()
                .put(new Grant(USER, "etl", List.of(READ, ADMIN)), "/grants")
                .ok();

        project.api()
                .put(new Grant(GROUP, "etl", List.of(EXECUTE, READ, READ)), "/grants")
                .ok();

        assertThat(project.view().grants())
                .containsExactly(
                        CREATOR,
                        new Grant(USER, "etl", List.of(ADMIN)),
                        new Grant(GROUP, "etl", List.of(READ, EXECUTE)));
    }

    @Test
    void aGrantIsRevokedOnce() {
        TestProject project = newProject();
        project.api()
                .put(new Grant(USER, "etl/host@REALM", List.of(READ)), "/grants")
                .ok();

        project.api().delete("/grants?kind=USER&name={name}", "etl/host@REALM").ok();

        assertThat(project.view().grants()).containsExactly(CREATOR);
        project.api().delete("/grants?kind=USER&name={name}", "etl/host@REALM").refused(ErrorCode.NOT_FOUND);
    }

    @Test
    void aGrantNeedsANameAndAPermission() {
        TestProject project = newProject();

        project.api().put(new Grant(USER, " ", List.of(READ)), "/grants").refused(ErrorCode.INVALID_REQUEST);
        project.api().put(new Grant(USER, "etl", List.of()), "/grants").refused(ErrorCode.INVALID_REQUEST);

        assertThat(project.view().grants()).containsExactly(CREATOR);
    }

    @Test
    void aUsersProjectsAreThoseWhichTheyPersonallyMayRead() {
        TestProject readable = newProject();
        readable.api().put(new Grant(USER, "reader", List.of(READ)), "/grants").ok();
        newProject()
                .api()
                .put(new Grant(USER, "reader", List.of(WRITE)), "/grants")
                .ok();
        newProject()
                .api()
                .put(new Grant(GROUP, "reader", List.of(READ)), "/grants")
                .ok();

        assertThat(projects().get("?user=reader").asPageOf(ProjectView.class).items())
                .containsExactly(readable.view());
    }

    @Test
    void proxyUsersComeAndGoAndOnlyRealChangesAreLogged() {
        TestProject project = newProject();

        project.api().put(null, "/proxy-users?name=hive").ok();
        project.api().put(null, "/proxy-users?name=hive").ok();
        project.api().delete("/proxy-users?name=admin").ok();

        assertThat(project.view().proxyUsers()).containsExactly("hive");
        assertThat(project.log())
                .extracting(ProjectEvent::message)
                .containsExactly("Removed proxy user 'admin'", "Added proxy user 'hive'", "Created the project");
    }
}
