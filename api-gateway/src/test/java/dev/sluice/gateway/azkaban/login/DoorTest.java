package dev.sluice.gateway.azkaban.login;

import static dev.sluice.gateway.fixture.Samples.PROJECT;
import static dev.sluice.gateway.fixture.Samples.SALES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.Page;
import dev.sluice.contracts.log.LogRange;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoorTest extends GatewayScenario {
    private static final String KILL = "POST /api/v1/runs/88/kill";

    private final Client stale = gateway.withCookie("00000000-0000-0000-0000-000000000000");

    @Test
    void aLoginGivesItsIdInTheBodyAndInAStrictCookie() {
        var login = anonymous.post("/executor", "action=login", "username=admin", "password=" + PASSWORD);

        String id = login.field("session.id");
        assertThat(login.text()).isEqualTo("{\n  \"status\" : \"success\",\n  \"session.id\" : \"" + id + "\"\n}");
        assertThat(login.header("Set-Cookie"))
                .isEqualTo(Gateway.COOKIE + "=" + id + "; Path=/; HttpOnly; SameSite=Strict");
    }

    @ParameterizedTest
    @CsvSource({
        "username=admin, password=wrong, Incorrect Login. Username/Password not found.",
        "username=ad\0min, password=x, Incorrect Login. Username/Password not found.",
        "username=, password=x, Incorrect Login. Username is empty.",
        "username=admin, password=, Incorrect Login. Password is empty.",
        "username=admin, other=x, Incorrect Login."
    })
    void aFailedLoginSaysWhy(String user, String password, String error) {
        assertReply(anonymous.post("/", "action=login", user, password), "{error: '" + error + "'}");
    }

    @Test
    void aPasswordInTheUrlIsRefused() {
        assertThat(anonymous.post("/?action=login&username=admin&password=x").text())
                .isEqualTo("Login error. Must pass username and password in request body");
    }

    @Test
    void eachKindOfRequestIsToldToLogInInItsOwnWay() {
        byte[] noParts = "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n1\r\n--b--\r\n".getBytes(UTF_8);
        Map<String, Client.Answer> answers = Map.of(
                "{\n  \"error\" : \"session\"\n}",
                stale.get("/manager", "ajax=fetchprojectflows"),
                "<!-- /.login -->",
                stale.post("/executor", "ajax=executeFlow"),
                "Enter username and password",
                stale.get("/manager", "delete=true", "project=sales"),
                "{\"status\":\"error\",\"message\":\"Invalid Session. Need to re-login\",\"action\":\"login\"}",
                stale.with("X-Requested-With", "XMLHttpRequest").post("/manager", "action=create"),
                "Login error. Need username and password",
                stale.post("/manager", "multipart/form-data; boundary=b", noParts),
                "Login error: Username/Password not found.",
                stale.post("/manager", "username=admin", "password=wrong"));

        answers.forEach((text, answer) -> {
            assertThat(answer.text()).contains(text);
            assertThat(answer.status()).isEqualTo(200);
        });
        assertThat(projects.lines()).isEmpty();
    }

    @Test
    void aValidIdOrPasswordGetsPastAStaleCookie() {
        var byId = stale.post("/manager", "session.id=" + SESSION);
        var byPassword = stale.post("/manager", "username=admin", "password=" + PASSWORD);

        for (var probe : List.of(byId, byPassword)) {
            assertThat(probe.status()).isEqualTo(200);
            assertThat(probe.text()).isEmpty();
        }
    }

    @Test
    void theServicesAreCalledWithOneReusedTokenOfTheUser() {
        projects.answers("GET " + SALES, PROJECT);
        ajax.get("/manager", "ajax=getProjectId", "project=sales");
        String bearer = projects.last().headers().getFirst("Authorization");

        ajax.get("/manager", "ajax=getProjectId", "project=sales");

        assertThat(projects.last().headers().getFirst("Authorization")).isEqualTo(bearer);
        assertThat(callerOf(projects).name()).isEqualTo("admin");
        assertThat(anonymous.with("Authorization", bearer).get(SALES).status()).isEqualTo(401);
    }

    @ParameterizedTest
    @CsvSource({
        "Sec-Fetch-Site, cross-site",
        "Sec-Fetch-Site, same-site",
        "Origin, http://other.example",
        "Origin, null",
        "Referer, http://127.0.0.1:1/page"
    })
    void anotherSiteCanChangeNothingWithTheCookieAlone(String header, String value) {
        scheduler.answers(KILL, Map.of());
        Client otherSite = ajax.with(header, value);

        assertThat(otherSite.get("/executor", "ajax=cancelFlow", "execid=88").field("error"))
                .startsWith("CSRF validation failed.");
        assertThat(otherSite.get("/?logout").field("error")).startsWith("CSRF validation failed.");
        assertThat(scheduler.lines()).isEmpty();

        scheduler.answers("GET /api/v1/schedules", new Page<>(List.of(), null));
        assertReply(otherSite.get("/schedule", "ajax=fetchSchedules"), "{}");
        assertReply(otherSite.get("/executor", "ajax=cancelFlow", "execid=88", "session.id=" + SESSION), "{}");
    }

    @Test
    void theCookieIsEnoughFromTheSameOrigin() {
        scheduler.answers(KILL, Map.of());

        for (Client browser : List.of(
                ajax.with("Sec-Fetch-Site", "same-origin"),
                ajax.with("Origin", ajax.url()),
                ajax.with("Referer", ajax.url() + "/index"))) {
            assertReply(browser.get("/executor", "ajax=cancelFlow", "execid=88"), "{}");
        }
    }

    @Test
    void theLoginPageLeadsBackToThePageButNeverToACall() {
        assertThat(anonymous.get("/manager", "delete=true", "project=\"><sales").text())
                .contains("action=\"/manager?project=%22%3E%3Csales\"");

        var login = anonymous.post(
                "/executor?execid=88", "action=login", "fromLoginPage=true", "username=admin", "password=" + PASSWORD);

        assertThat(login.status()).isEqualTo(302);
        assertThat(login.header("Location")).isEqualTo("/executor?execid=88");
    }

    @Test
    void usersTextNeverLooksLikeARequestToLogIn() {
        String text = "Login error <!-- /.login --> \"error\" : \"session\"";
        logs.answers("GET /api/v1/runs/88/log", new LogRange(text, 0, 1, 1, LogRange.State.OPEN));
        projects.answers("GET " + SALES, PROJECT);
        projects.answers("GET " + SALES + "/flows", List.of());
        projects.answers(
                "GET " + SALES + "/flows/job",
                Map.of("type", text, "properties", Map.of("error", "session"), "line", 1));

        var job = ajax.get("/manager", "ajax=fetchflownodedata", "project=sales", "flow=f", "node=n");
        var log = ajax.get("/executor", "ajax=fetchExecJobLogs", "execid=88", "jobId=a", "offset=0", "length=99");
        var page = ajax.get("/manager", "project=sales");

        for (var answer : List.of(job, log, page)) {
            assertThat(answer.text()).doesNotContain("Login error", "<!-- /.login -->", "\"error\" : \"session\"");
        }
        assertThat(job.field("type")).isEqualTo(text);
        assertThat(job.json().path("props")).isEqualTo(json("{error: 'session'}"));
        assertThat(log.field("data")).startsWith("Login error");
        assertThat(page.text()).contains("&lt;b&gt;Login&#32;error&lt;/b&gt;");
    }
}
