package dev.sluice.gateway.apitoken;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ApiTokensTest extends GatewayScenario {
    private static final String TOKENS = "/api/v1/tokens";

    private final String name = newUser();
    private final Client user = gateway.as(name, PASSWORD);

    @Test
    void aTokenCarriesItsScopeToTheServicesAndIsShownOnce() {
        String token = user.send("POST", TOKENS, "{name: 'ci', permissions: ['READ', 'EXECUTE'], projects: ['sales']}")
                .expect(201)
                .field("token");
        scheduler.answers("GET /api/v1/runs", List.of());

        gateway.withToken(token).get("/api/v1/runs").expect(200);

        assertThat(callerOf(scheduler).name()).isEqualTo(name);
        assertThat(callerOf(scheduler).scope())
                .isEqualTo(new Scope(Set.of(Permission.READ, Permission.EXECUTE), List.of("sales")));
        var listed = user.get(TOKENS);
        assertThat(listed.json().get(0).hasNonNull("lastUsedAt")).isTrue();
        assertThat(listed.text()).doesNotContain(token);
        assertThat(sql.sql("select api_tokens::text from api_tokens")
                        .query(String.class)
                        .list())
                .noneMatch(row -> row.contains(token));
        assertAudited(name + " createApiToken DONE 'ci' of " + name + ": [READ, EXECUTE] in [sales]");
    }

    @Test
    void itsScopeNeitherAddsRightsNorIsEscaped() {
        Client wishful = tokenOf(user, "{name: 'all', permissions: ['ADMIN']}");
        Client narrow = tokenOf(rest, "{name: 'narrow', permissions: ['ADMIN'], projects: ['sales']}");
        Client full = tokenOf(rest, "{name: 'full', permissions: ['ADMIN']}");

        wishful.get("/api/v1/users").expect(403);
        narrow.get("/api/v1/users").expect(403);
        narrow.get(TOKENS).expect(403);
        full.get("/api/v1/users").expect(200);
        full.send("POST", TOKENS, "{name: 'child', permissions: ['ADMIN']}").expect(403);
        wishful.send(
                        "PUT",
                        "/api/v1/me/password",
                        "{currentPassword: '%s', newPassword: 'something new'}".formatted(PASSWORD))
                .expect(403);
    }

    @Test
    void onlyItsUserOrAnAdminSeesOrRevokesIt() {
        var made = rest.send("POST", TOKENS, "{name: 'ci', permissions: ['READ'], user: '%s'}".formatted(name));
        String path = TOKENS + "/" + made.json().at("/details/id");
        Client script = gateway.withToken(made.field("token"));
        Client stranger = gateway.as(newUser(), PASSWORD);

        stranger.get(TOKENS, "user=" + name).expect(403);
        stranger.send("POST", TOKENS, "{name: 'x', permissions: ['READ'], user: 'admin'}")
                .expect(403);
        stranger.delete(path).expect(404);
        assertThat(script.get("/api/v1/me").field("name")).isEqualTo(name);

        user.delete(path).expect(204);

        assertThat(script.isLoggedIn()).isFalse();
    }

    @Test
    void itOutlivesItsMakersLoginButNotTheirAccount() {
        Client script = tokenOf(user, "{name: 'ci', permissions: ['READ']}");

        user.send("POST", "/api/v1/logout", "{}").expect(204);
        assertThat(script.isLoggedIn()).isTrue();

        rest.send("PATCH", "/api/v1/users/" + name, "{disabled: true}");
        assertThat(script.isLoggedIn()).isFalse();
    }

    @Test
    void itExpiresWhileInUseAndItsNameIsThenFree() {
        Client script = tokenOf(
                user,
                "{name: 'ci', permissions: ['READ'], expiresAt: '%s'}"
                        .formatted(Instant.now().plusSeconds(4)));
        assertThat(script.isLoggedIn()).isTrue();
        user.send("POST", TOKENS, "{name: 'ci', permissions: ['READ']}").expect(409);

        await().until(() -> !script.isLoggedIn());

        user.send("POST", TOKENS, "{name: 'ci', permissions: ['READ']}").expect(201);
    }

    @Test
    void aRequestThatWouldMeanNothingOrForEverIsRefused() {
        for (String fields : List.of(
                "permissions: []",
                "permissions: ['READ'], projects: []",
                "permissions: ['READ'], expiresAt: '2001-01-01T00:00:00Z'",
                "permissions: ['READ'], expiresAt: '2999-01-01T00:00:00Z'")) {
            user.send("POST", TOKENS, "{name: 'ci', " + fields + "}").expect(400);
        }
        assertThat(user.get(TOKENS).json()).isEmpty();
    }

    private static Client tokenOf(Client owner, String request) {
        return gateway.withToken(owner.send("POST", TOKENS, request).expect(201).field("token"));
    }
}
