package dev.sluice.gateway.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.platform.security.ServiceTokens;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsersTest extends GatewayScenario {
    private static final String USERS = "/api/v1/users";
    private static final String DROP_GRANTS = "DELETE /internal/v1/grants";

    @Test
    void aNewUserHasNothingAndManagesNobody() {
        String name = newUser();
        Client user = gateway.as(name, PASSWORD);

        var me = user.get("/api/v1/me");

        assertThat(me.texts("/permissions")).isEmpty();
        assertThat(me.texts("/groups")).isEmpty();
        assertThat(user.get("/api/v1/me/account").field("source")).isEqualTo("LOCAL");
        user.get(USERS).expect(403);
        user.send("PATCH", USERS + "/" + name, "{roles: ['admin']}").expect(403);
        user.send("PUT", "/api/v1/roles/mine", "{permissions: ['ADMIN']}").expect(403);
        user.send("POST", "/api/v1/keys/rotate", "{}").expect(403);
        assertAudited("admin createUser DONE " + name + "; password: set");
    }

    @Test
    void rolesOfTheUserAndOfTheirGroupsAddUpAndReachTheServicesAtOnce() {
        rest.send("PUT", "/api/v1/roles/reader", "{permissions: ['READ']}").expect(200);
        rest.send("PUT", "/api/v1/roles/runner", "{permissions: ['EXECUTE']}").expect(200);
        String name = newUser("roles: ['reader']", "groups: ['night shift']", "proxyUsers: ['etl']");
        Client user = gateway.as(name, PASSWORD);
        scheduler.answers("GET /api/v1/runs", List.of());
        user.get("/api/v1/runs");

        var group = rest.send("PUT", "/api/v1/groups/night%20shift", "{roles: ['runner']}");
        user.get("/api/v1/runs");

        assertThat(group.texts("/members")).containsExactly(name);
        assertThat(callerOf(scheduler))
                .isEqualTo(new Identity(
                        name,
                        Set.of("night shift"),
                        Set.of(Permission.READ, Permission.EXECUTE),
                        Set.of(name, "etl"),
                        null));

        rest.delete("/api/v1/roles/runner").expect(204);
        rest.delete("/api/v1/roles/reader").expect(204);
        rest.send("PUT", "/api/v1/roles/runner", "{permissions: ['ADMIN']}");

        assertThat(user.get("/api/v1/me").texts("/permissions")).isEmpty();
        rest.delete("/api/v1/roles/runner").expect(204);
    }

    @Test
    void aChangeLeavesWhatItDoesNotName() {
        String name = newUser("email: 'bo@example.org'", "groups: ['a']");
        Client user = gateway.as(name, PASSWORD);

        var changed = rest.send("PATCH", USERS + "/" + name, "{proxyUsers: [' etl ', 'etl']}");

        assertThat(changed.field("email")).isEqualTo("bo@example.org");
        assertThat(changed.texts("/groups")).containsExactly("a");
        assertThat(changed.texts("/proxyUsers")).containsExactly("etl");
        assertThat(changed.text()).doesNotContain("bcrypt");
        assertThat(user.isLoggedIn()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {name: 'ADMIN'}                     | 409 | There is a user 'admin' already
            {name: 'sluice'}                    | 409 | The audit trail
            {name: ' '}                         | 400 | 1 to 200 characters
            {name: '..'}                        | 400 | 1 to 200 characters
            {name: 'ad\\u200Bmin'}              | 400 | all printable
            {name: 'x', password: 'short'}      | 400 | at least 8 characters
            {name: 'x', roles: ['no such']}     | 400 | There is no role 'no such'
            """)
    void aFaultyUserIsRefusedAndNotStored(String body, int status, String why) {
        assertThat(rest.send("POST", USERS, body).expect(status).field("detail"))
                .contains(why);
        rest.get(USERS + "/x").expect(404);
    }

    @Test
    void aUserWithNoPasswordCannotLogIn() {
        rest.send("POST", USERS, "{name: 'robot'}").expect(201);

        gateway.logIn("robot", "").expect(401);
    }

    @Test
    void theListComesInPages() {
        newUser();
        var first = rest.get(USERS, "limit=1");

        var names = rest.get(USERS, "limit=1000").json().findValuesAsString("name");

        assertThat(rest.get(USERS, "limit=1000", "cursor=" + first.field("next"))
                        .json()
                        .findValuesAsString("name"))
                .isEqualTo(names.subList(1, names.size()));
    }

    @Test
    void aUserIsDeletedOnlyOnceTheirGrantsAndSubscriptionsAreGone() {
        String name = newUser();
        Client user = gateway.as(name, PASSWORD);
        projects.refuses(DROP_GRANTS, ErrorCode.UNAVAILABLE);

        rest.delete(USERS + "/" + name).expect(503);

        assertThat(user.isLoggedIn()).isFalse();
        rest.send("POST", USERS, "{name: '%s'}".formatted(name)).expect(409);

        projects.answers(DROP_GRANTS, Map.of());
        scheduler.answers("DELETE /internal/v1/subscriptions", Map.of());
        rest.delete(USERS + "/" + name).expect(204);
        rest.send("POST", USERS, "{name: '%s'}".formatted(name)).expect(201);

        assertThat(projects.last().line()).isEqualTo(DROP_GRANTS + "?kind=USER&name=" + name);
        assertThat(scheduler.last().line()).endsWith("/subscriptions?owner=" + name);
        assertThat(user.isLoggedIn()).isFalse();
    }

    @Test
    void aDeletedGroupLosesItsMembersAndItsGrants() {
        Client user = gateway.as(newUser("groups: ['leaving', 'staying']"), PASSWORD);
        projects.answers(DROP_GRANTS, Map.of());

        rest.delete("/api/v1/groups/leaving").expect(204);

        assertThat(user.get("/api/v1/me").texts("/groups")).containsExactly("staying");
        assertThat(projects.lines()).containsExactly(DROP_GRANTS + "?kind=GROUP&name=leaving");
        rest.delete("/api/v1/groups/leaving").expect(404);
    }

    @Test
    void noChangeTakesAwayTheLastAdmin() {
        rest.send("PATCH", USERS + "/admin", "{disabled: true}").expect(409);
        rest.send("PATCH", USERS + "/admin", "{roles: []}").expect(409);
        rest.send("PUT", "/api/v1/roles/admin", "{permissions: ['READ']}").expect(409);
        rest.delete("/api/v1/roles/admin").expect(409);
        rest.delete(USERS + "/admin").expect(409);

        rest.get(USERS).expect(200);
    }

    @Test
    void servicesLearnOfEnabledUsersOnly() {
        String present = newUser("groups: ['ops']");
        String gone = newUser();
        rest.send("PATCH", USERS + "/" + gone, "{disabled: true}");
        Client service = gateway.withToken(
                new ServiceTokens("scheduler-service", (String) SETTINGS.get("sluice.service-secret")).current());

        var found =
                service.send("POST", "/internal/v1/users/lookup", "['%s', '%s', 'nobody']".formatted(present, gone));

        assertThat(found.json().findValuesAsString("name")).containsExactly(present);
        assertThat(found.texts("/0/groups")).containsExactly("ops");
        rest.send("POST", "/internal/v1/users/lookup", "[]").expect(401);
    }
}
