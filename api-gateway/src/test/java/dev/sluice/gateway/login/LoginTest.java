package dev.sluice.gateway.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.transaction.support.TransactionOperations;

class LoginTest extends GatewayScenario {
    private static final String REFRESH = "/api/v1/login/refresh";

    @ParameterizedTest
    @CsvSource({"admin,wrong", "admin,''", "azkaban,azkaban"})
    void wrongCredentialsAndAzkabansDefaultOnesAreRefusedAlike(String user, String password) {
        assertThat(gateway.logIn(user, password).expect(401).field("detail"))
                .isEqualTo("The user name or the password is wrong.");
        assertThat(gateway.logInByAjax(user, password).field("error")).startsWith("Incorrect Login.");
        gateway.logIn("admin", PASSWORD).expect(200);
    }

    @Test
    void aNameIsTakenInAnyLetterCase() {
        assertThat(gateway.as(" Admin ", PASSWORD).get("/api/v1/me").field("name"))
                .isEqualTo("admin");
    }

    @Test
    void whatFollowsTheLongestPasswordIsNotIgnored() {
        String longest = "x".repeat(72);
        rest.send("POST", "/api/v1/users", "{name: 'long', password: '%s'}".formatted(longest))
                .expect(201);

        gateway.logIn("long", longest + "y").expect(401);
        gateway.logIn("long", longest).expect(200);
    }

    @Test
    void aLogoutEndsEveryTokenOfThatLoginAndNoOther() {
        String user = newUser();
        var login = gateway.logIn(user, PASSWORD);
        Client first = gateway.withToken(login.field("token"));
        Client renewed =
                gateway.withToken(gateway.refresh(login.field("refreshToken")).field("token"));
        Client elsewhere = gateway.as(user, PASSWORD);
        assertThat(first.isLoggedIn()).isTrue();

        renewed.send("POST", "/api/v1/logout", "{}").expect(204);

        assertThat(List.of(first, renewed)).noneMatch(Client::isLoggedIn);
        gateway.refresh(login.field("refreshToken")).expect(401);
        assertThat(elsewhere.isLoggedIn()).isTrue();
        assertAudited(user + " login DONE LOCAL password, from 127.0.0.1");
        assertAudited(user + " logout DONE");
    }

    @Test
    void aBrowserStaysLoggedInByACookieThatNoScriptOrOtherSiteCanUse() {
        var login = anonymous.send(
                "POST", "/api/v1/login?cookie=true", "{username: 'admin', password: '%s'}".formatted(PASSWORD));
        Client browser = anonymous.with("Cookie", login.cookie("sluice.refresh"));

        assertThat(login.json().path("refreshToken").isString()).isFalse();
        assertThat(login.header("Set-Cookie")).endsWith("; Path=/api/v1/login; HttpOnly; SameSite=Strict");
        assertThat(browser.isLoggedIn()).isFalse();
        browser.post(REFRESH, "text/plain", "{}".getBytes(UTF_8)).expect(415);
        var renewed = browser.send("POST", REFRESH, "{}").expect(200);
        assertThat(renewed.json().path("refreshToken").isString()).isFalse();

        var logout = gateway.withToken(renewed.field("token")).send("POST", "/api/v1/logout", "{}");

        assertThat(logout.header("Set-Cookie")).contains("sluice.refresh=;", "Max-Age=0");
        browser.send("POST", REFRESH, "{}").expect(401);
    }

    @Test
    void eachSecretWorksOnlyInItsOwnPlace() {
        String refreshToken = gateway.logIn("admin", PASSWORD).field("refreshToken");

        gateway.refresh(SESSION).expect(401);
        assertThat(gateway.hasSession(refreshToken)).isFalse();
        assertThat(gateway.withToken(refreshToken).isLoggedIn()).isFalse();
        assertThat(gateway.withToken(SESSION).isLoggedIn()).isFalse();
    }

    @Test
    void aNewPasswordNeedsTheOldOneAndEndsAllLogins() {
        String user = newUser();
        var login = gateway.logIn(user, PASSWORD);
        Client client = gateway.withToken(login.field("token"));
        String session = gateway.logInByAjax(user, PASSWORD).field("session.id");
        String change = "{currentPassword: '%s', newPassword: '%s'}";

        client.send("PUT", "/api/v1/me/password", change.formatted("a guess", "something new"))
                .expect(403);
        client.send("PUT", "/api/v1/me/password", change.formatted(PASSWORD, "short"))
                .expect(400);
        assertThat(gateway.hasSession(session)).isTrue();
        client.send("PUT", "/api/v1/me/password", change.formatted(PASSWORD, "something new"))
                .expect(204);

        assertThat(client.isLoggedIn()).isFalse();
        assertThat(gateway.hasSession(session)).isFalse();
        gateway.refresh(login.field("refreshToken")).expect(401);
        gateway.logIn(user, PASSWORD).expect(401);
        gateway.logIn(user, "something new").expect(200);
        assertAudited(user + " changeMyPassword DONE");
        assertThat(projects.audited()).noneMatch(entry -> entry.contains("something new"));
    }

    @Test
    void disablingEndsLoginsForGood() {
        String user = newUser();
        Client client = gateway.as(user, PASSWORD);
        String session = gateway.logInByAjax(user, PASSWORD).field("session.id");

        rest.send("PATCH", "/api/v1/users/" + user, "{disabled: true}").expect(200);
        gateway.logIn(user, PASSWORD).expect(401);
        rest.send("PATCH", "/api/v1/users/" + user, "{disabled: false}").expect(200);

        assertThat(client.isLoggedIn()).isFalse();
        assertThat(gateway.hasSession(session)).isFalse();
        gateway.logIn(user, PASSWORD).expect(200);
    }

    @Test
    void aFailureIsAuditedWithoutWhatWasTypedForAnUnknownName() {
        String user = newUser();
        gateway.logIn("a password in the wrong field", "x");
        gateway.logInByAjax(user, "wrong");

        assertAudited(user + " login REFUSED password, from 127.0.0.1");
        assertAudited(" login REFUSED");
        assertThat(projects.audited()).noneMatch(entry -> entry.contains("wrong field"));
    }

    @Test
    void aCallWithATokenThatIsInUseReadsNoUserAndSignsNothing() {
        scheduler.answers("GET /api/v1/executors", List.of());
        rest.get("/api/v1/executors").expect(200);
        String standIn = scheduler.last().headers().getFirst("Authorization");

        gateway.context().getBean(TransactionOperations.class).executeWithoutResult(status -> {
            sql.sql("lock table users, sessions, roles, groups, signing_keys").update();
            rest.get("/api/v1/executors").expect(200);
        });

        assertThat(scheduler.last().headers().getFirst("Authorization"))
                .isEqualTo(standIn)
                .doesNotContain(TOKEN);
    }

    @Test
    void withNoProviderThePasswordIsTheOnlyWayIn() {
        var methods = anonymous.get("/api/v1/login/methods").expect(200).json();

        assertThat(methods.path("password").asBoolean()).isTrue();
        assertThat(methods.hasNonNull("sso")).isFalse();
        anonymous.get("/api/v1/login/sso").expect(404);
    }
}
