package dev.sluice.gateway.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.gateway.user.User;
import dev.sluice.gateway.user.Users;
import java.util.HashMap;
import org.junit.jupiter.api.Test;

class SessionsTest extends GatewayScenario {
    private final Sessions sessions = gateway.context().getBean(Sessions.class);
    private final User admin = gateway.context().getBean(Users.class).get("admin");

    @Test
    void aGatewayThatStartsLaterSharesThePasswordTheLoginsAndTheirEnds() {
        String session = gateway.newSession(PASSWORD);
        String user = newUser();
        var login = gateway.logIn(user, PASSWORD);
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.admin-password", "too late to count");

        try (var second = Gateway.start(settings)) {
            second.logIn("admin", "too late to count").expect(401);
            second.logIn("admin", PASSWORD).expect(200);
            second.refresh(login.field("refreshToken")).expect(200);
            assertThat(second.withToken(login.field("token")).isLoggedIn()).isTrue();
            assertThat(second.hasSession(session)).isTrue();

            gateway.withCookie(session).get("/?logout");
            rest.send("PATCH", "/api/v1/users/" + user, "{disabled: true}");

            assertThat(gateway.hasSession(session)).isFalse();
            await().until(() -> !second.hasSession(session));
            await().until(() -> !second.withToken(login.field("token")).isLoggedIn());
            assertAudited("admin logout DONE from 127.0.0.1");
        }
    }

    @Test
    void aSessionEndsAfterTenIdleHoursAndALaterLoginRemovesIt() {
        String id = open(admin);
        ageBy("10 hours 1 minute", id);

        assertThat(sessions.byId(id)).isEmpty();

        open(admin);
        assertThat(ageBy("0 hours", id)).isZero();
    }

    @Test
    void usingASessionStartsItsIdleTimeAgain() {
        String id = open(admin);
        ageBy("9 hours 59 minutes", id);

        assertThat(sessions.byId(id)).isPresent();

        ageBy("9 hours", id);
        assertThat(gateway.context().getBean(SessionStore.class).use(id)).isPresent();
    }

    @Test
    void aLoginThatCheckedThePasswordJustBeforeItChangedIsNoLogin() {
        User checked = gateway.context().getBean(Users.class).get(newUser());

        rest.send("PATCH", "/api/v1/users/" + checked.name(), "{password: 'something new'}")
                .expect(200);

        assertThat(sessions.byId(open(checked))).isEmpty();
    }

    private String open(User user) {
        return sessions.open(user, Session.Kind.AZKABAN).session().id();
    }

    private static int ageBy(String time, String id) {
        return sql.sql("update sessions set last_used_at = last_used_at - ?::interval where id_hash = ?")
                .params(time, id)
                .update();
    }
}
