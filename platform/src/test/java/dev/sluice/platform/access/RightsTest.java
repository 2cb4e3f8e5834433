package dev.sluice.platform.access;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.CREATEPROJECTS;
import static dev.sluice.contracts.access.Permission.EXECUTE;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.contracts.access.Permission.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.Grant.Kind;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RightsTest {

    private static final ProjectGrants SALES = new ProjectGrants(
            1,
            "Sales",
            List.of(
                    new Grant(Kind.USER, "ana", List.of(ADMIN)),
                    new Grant(Kind.USER, "bo", List.of(WRITE)),
                    new Grant(Kind.GROUP, "ops", List.of(EXECUTE))));

    @Test
    void ownGrantsGroupsAndRolesAddUp() {
        assertThat(Rights.of(Identity.of("bo"), SALES)).containsExactly(WRITE);
        assertThat(Rights.of(Identity.of("bo", READ).inGroups("ops"), SALES)).containsExactly(READ, WRITE, EXECUTE);
    }

    @Test
    void aUserIsNotTheGroupOfTheSameName() {
        assertThat(Rights.of(Identity.of("ops").inGroups("ana"), SALES)).isEmpty();
    }

    @Test
    void aProjectsAdminMayDoAllInItButMakeNoOther() {
        assertThat(Rights.of(Identity.of("ana"), SALES)).containsExactly(READ, WRITE, EXECUTE, SCHEDULE, ADMIN);
        assertThat(Rights.holds(Identity.of("ana"), CREATEPROJECTS, SALES)).isFalse();
    }

    @Test
    void aScopeTakesAwayAndGivesNothing() {
        var readAndWrite = new Scope(Set.of(READ, WRITE), null);

        assertThat(Rights.of(Identity.of("root", ADMIN).limitedTo(readAndWrite), SALES))
                .containsExactly(READ, WRITE);
        assertThat(Rights.of(Identity.of("bo").limitedTo(readAndWrite), SALES)).containsExactly(WRITE);
    }

    @Test
    void aScopeThatNamesProjectsHoldsInNoOther() {
        Identity admin = Identity.of("root", ADMIN);

        assertThat(Rights.of(admin.limitedTo(new Scope(Set.of(READ), List.of("sALES"))), SALES))
                .containsExactly(READ);
        assertThat(Rights.of(admin.limitedTo(new Scope(Set.of(ADMIN), List.of("crm"))), SALES))
                .isEmpty();
    }
}
