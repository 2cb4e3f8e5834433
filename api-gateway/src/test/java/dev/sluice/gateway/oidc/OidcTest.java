package dev.sluice.gateway.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.contracts.access.Identity;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.Gateway;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.platform.testing.TestLogin;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.HttpHeaders;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;

class OidcTest extends GatewayScenario {
    private static final String START = "/api/v1/login/sso";
    private static final String PAGE = "/ui/runs/7?tab=log";

    private static TestProvider provider;
    private static Gateway withSso;
    private static Client.Answer whileItWasDown;

    /** A browser that has been to the provider, and is about to come back. */
    private record Return(String path, String cookie) {
        Client.Answer arrive() {
            return arriveAt(withSso);
        }

        Client.Answer arriveAt(Gateway at) {
            return at.anonymous().with("Cookie", cookie).get(path);
        }
    }

    @BeforeAll
    static void start() throws Exception {
        provider = new TestProvider();
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.oidc.issuer", provider.issuer());
        settings.put("sluice.oidc.client-id", "sluice");
        settings.put("sluice.oidc.client-secret", TestProvider.CLIENT_SECRET + "sluice");
        settings.put("sluice.oidc.groups-claim", "realm.groups");
        settings.put("sluice.oidc.group-mapping.[/Data Team]", "data");
        withSso = Gateway.start(settings);
        whileItWasDown = withSso.anonymous().get(START, "next=" + PAGE);
        provider.start(withSso.anonymous().url() + START + "/callback");
    }

    @AfterAll
    static void stop() {
        withSso.close();
        provider.close();
    }

    @Test
    void aBrowserComesBackToItsPageLoggedInWithItsMappedGroups() {
        describe("s1", "ines", "/Data Team", "unmapped");
        assertThat(withSso.anonymous()
                        .get("/api/v1/login/methods")
                        .json()
                        .at("/sso/url")
                        .asString())
                .isEqualTo(START);

        var back = visitProvider("s1", PAGE).arrive();

        assertThat(back.header("Location")).isEqualTo(PAGE);
        var me = loggedIn(back).get("/api/v1/me");
        assertThat(me.field("name")).isEqualTo("ines");
        assertThat(me.texts("/groups")).containsExactly("data");
        assertThat(me.texts("/permissions")).isEmpty();
        assertThat(me.texts("/proxyUsers")).isEmpty();
        withSso.logIn("ines", "s1").expect(401);
        assertAudited("ines login DONE OpenID Connect");
    }

    @Test
    void aPublicClientWithNoMappingTakesTheProvidersGroupsAsTheyAre() {
        provider.claims.put("s11", Map.of("preferred_username", "max", "groups", List.of("ops", "/Data Team")));
        var settings = new HashMap<>(SETTINGS);
        settings.put("sluice.oidc.issuer", provider.issuer());
        settings.put("sluice.oidc.client-id", "public");

        try (var plain = Gateway.start(settings)) {
            var back = visitProvider(plain, "s11", PAGE).arriveAt(plain);

            assertThat(loggedIn(back).get("/api/v1/me").texts("/groups")).containsExactly("/Data Team", "ops");
        }
    }

    @Test
    void anAccountFollowsTheSubjectAndNeverTheName() {
        describe("s2", "jon", "/Data Team");
        visitProvider("s2", PAGE).arrive();
        describe("s2", "admin");
        describe("s3", "jon");
        describe("s4", "Admin");

        var renamed = loggedIn(visitProvider("s2", PAGE).arrive()).get("/api/v1/me");

        assertThat(renamed.field("name")).isEqualTo("jon");
        assertThat(renamed.texts("/groups")).isEmpty();
        assertRefused(visitProvider("s3", PAGE).arrive(), PAGE + "&loginError=name-taken");
        assertRefused(visitProvider("s4", PAGE).arrive(), PAGE + "&loginError=name-taken");
    }

    @Test
    void aDisabledUserStaysOut() {
        describe("s5", "kai");
        visitProvider("s5", PAGE).arrive();

        rest.send("PATCH", "/api/v1/users/kai", "{disabled: true}").expect(200);

        assertRefused(visitProvider("s5", PAGE).arrive(), PAGE + "&loginError=disabled");
    }

    @Test
    void aCodeWorksOnceAndOnlyInTheBrowserThatAskedForIt() {
        describe("s6", "lea");
        Return mine = visitProvider("s6", PAGE);
        Return stolen = visitProvider("s6", PAGE);
        String stolenCodeWithMyState =
                stolen.path().replaceFirst("state=.*", mine.path().replaceFirst(".*state=", "state="));

        assertRefused(new Return(stolen.path(), "other=1").arrive(), "/ui/?loginError=expired");
        assertRefused(new Return(stolen.path(), "sluice.sso=AAAA").arrive(), "/ui/?loginError=expired");
        assertRefused(new Return(stolen.path(), mine.cookie()).arrive(), "/ui/?loginError=expired");
        assertRefused(new Return(stolenCodeWithMyState, mine.cookie()).arrive(), PAGE + "&loginError=refused");
        assertThat(loggedIn(mine.arrive()).isLoggedIn()).isTrue();
        assertRefused(mine.arrive(), PAGE + "&loginError=refused");
    }

    @Test
    void anIdTokenOfAnotherAttemptIsRefused() {
        provider.claims.put("s7", Map.of("nonce", "another"));

        assertRefused(visitProvider("s7", PAGE).arrive(), PAGE + "&loginError=refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://other.example/", "//other.example/", "/\\other.example/", "/\t/other.example/"})
    void theWayBackNeverLeavesThisServer(String next) {
        assertThat(visitProvider("s8", next).arrive().header("Location")).isEqualTo("/ui/");
    }

    @Test
    void theGatewayStartsWhileTheProviderIsDownAndSaysSoAtALogin() {
        assertRefused(whileItWasDown, PAGE + "&loginError=unavailable");
    }

    @Test
    void theProvidersTokenWorksOnTheApiIfItIsMeantForSluice() {
        describe("sluice", "nightly", "/Data Team");
        Client script = withSso.withToken(accessTokenOf("sluice"));
        scheduler.answers("GET /api/v1/runs", List.of());

        script.get("/api/v1/runs").expect(200);

        assertThat(callerOf(scheduler)).isEqualTo(Identity.of("nightly").inGroups("data"));
        withSso.withToken(accessTokenOf("other")).get("/api/v1/runs").expect(401);

        rest.send("PATCH", "/api/v1/users/nightly", "{disabled: true}").expect(200);
        await().until(() -> !script.isLoggedIn());
    }

    @Test
    void aFaultyTokenInTheProvidersNameIsRefused() {
        String genuine = provider.sign(validClaims());
        String payload = genuine.split("\\.", -1)[1];

        assertThat(withSso.withToken(genuine).isLoggedIn()).isTrue();
        assertThat(List.of(
                        provider.sign(validClaims().expiresAt(Instant.now().minusSeconds(1))),
                        provider.sign(validClaims().notBefore(Instant.now().plusSeconds(300))),
                        provider.sign(validClaims().issuer("http://127.0.0.1:1")),
                        provider.sign(validClaims().subject("s10").claim("preferred_username", "admin")),
                        TestLogin.newSigner().sign(validClaims()).getTokenValue(),
                        Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8))
                                + "." + payload + "."))
                .allSatisfy(token -> withSso.withToken(token).get("/api/v1/me").expect(401));
    }

    private static JwtClaimsSet.Builder validClaims() {
        return JwtClaimsSet.builder()
                .issuer(provider.issuer())
                .audience(List.of("sluice"))
                .subject("s9")
                .expiresAt(Instant.now().plusSeconds(600));
    }

    private static void describe(String subject, String name, String... groups) {
        provider.claims.put(subject, Map.of("preferred_username", name, "realm", Map.of("groups", List.of(groups))));
    }

    private static Return visitProvider(String subject, String next) {
        return visitProvider(withSso, subject, next);
    }

    private static Return visitProvider(Gateway from, String subject, String next) {
        var leaving = from.anonymous().get(START, "next=" + next).expect(302);
        String back = atProvider(subject, subject)
                .get(leaving.header("Location").substring(provider.issuer().length()))
                .expect(302)
                .header("Location");
        return new Return(back.substring(from.anonymous().url().length()), leaving.cookie("sluice.sso"));
    }

    private static String accessTokenOf(String client) {
        return atProvider(client, TestProvider.CLIENT_SECRET + client)
                .post("/oauth2/token", "grant_type=client_credentials")
                .expect(200)
                .field("access_token");
    }

    private static Client atProvider(String name, String password) {
        return new Client(
                provider.issuer(),
                Map.of("Authorization", "Basic " + HttpHeaders.encodeBasicAuth(name, password, UTF_8)));
    }

    private static Client loggedIn(Client.Answer back) {
        return withSso.withToken(withSso.anonymous()
                .with("Cookie", back.cookie("sluice.refresh"))
                .send("POST", "/api/v1/login/refresh", "{}")
                .expect(200)
                .field("token"));
    }

    private static void assertRefused(Client.Answer back, String page) {
        assertThat(back.header("Location")).isEqualTo(page);
        assertThat(back.cookie("sluice.refresh")).isEmpty();
    }
}
