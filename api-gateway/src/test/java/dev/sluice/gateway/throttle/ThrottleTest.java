package dev.sluice.gateway.throttle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.fixture.Client;
import dev.sluice.gateway.fixture.GatewayScenario;
import dev.sluice.platform.problem.ApiException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The addresses here are only labels in the throttle's table. Nothing connects to them. */
class ThrottleTest extends GatewayScenario {
    private static final String HOME = "192.0.2.1";
    private static final String ELSEWHERE = "192.0.2.2";

    private final Throttle throttle = gateway.context().getBean(Throttle.class);
    private final String user = newUser();

    @AfterEach
    void forgive() {
        Throttle.forgive(sql);
    }

    @Test
    void fiveFailuresOnEitherApiHoldBackEvenTheRightPasswordForAWhile() {
        Client loggedIn = gateway.as(user, PASSWORD);
        gateway.logIn(user, "one").expect(401);
        gateway.logIn(user.toUpperCase(Locale.ROOT), "two").expect(401);
        gateway.logInByAjax(" " + user, "three");
        anonymous.post("/manager", "username=" + user, "password=four");
        gateway.logIn(user, "five").expect(401);

        var refusal = gateway.logIn(user, PASSWORD).expect(429);

        assertThat(refusal.json().path("retryAfterSeconds").asInt()).isPositive();
        assertThat(gateway.logInByAjax(user, PASSWORD).field("error")).startsWith("Incorrect Login. Too many");
        assertThat(anonymous
                        .post("/manager", "username=" + user, "password=" + PASSWORD)
                        .text())
                .startsWith("Login error: Too many");
        assertThat(loggedIn.isLoggedIn()).isTrue();
        gateway.logIn("admin", PASSWORD).expect(200);

        sql.sql("update login_attempts set last_attempt = last_attempt - interval '15 seconds'")
                .update();
        gateway.logIn(user, PASSWORD).expect(200);
        gateway.logIn(user, "one again").expect(401);
        gateway.logIn(user, PASSWORD).expect(200);
    }

    @Test
    void rightPasswordsThatArriveTogetherAreNotHeldBack() {
        List<CompletableFuture<Integer>> logins = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> gateway.logIn(user, PASSWORD).status(), work -> new Thread(work).start()))
                .limit(8)
                .toList();

        assertThat(logins).map(CompletableFuture::join).containsOnly(200);
    }

    @Test
    void aStrangerAtTheSameAddressDoesNotHoldBackABrowserThatTheUserHasLoggedInWith() {
        Client browser =
                anonymous.with("Cookie", logInWith(anonymous, user, PASSWORD).cookie("sluice.browser"));
        Client stranger = anonymous.with(
                "Cookie", logInWith(anonymous, newUser(), PASSWORD).cookie("sluice.browser"));

        IntStream.range(0, 5).forEach(n -> logInWith(stranger, user, "a guess").expect(401));

        logInWith(stranger, user, PASSWORD).expect(429);
        logInWith(anonymous, user, PASSWORD).expect(429);
        logInWith(browser, user, PASSWORD).expect(200);
        IntStream.range(0, 5).forEach(n -> logInWith(browser, user, "a guess").expect(401));
        logInWith(browser, user, PASSWORD).expect(429);
    }

    @Test
    void aStrangerAtOneAddressHoldsBackOnlyThatAddress() {
        IntStream.range(0, 5).forEach(n -> throttle.failed(user, ELSEWHERE));

        assertThat(isHeldBack(user, ELSEWHERE)).isTrue();
        assertThat(isHeldBack(user, HOME)).isFalse();
    }

    @Test
    void guessesFromManyAddressesHoldBackAllButThoseThatTheUserHasLoggedInFrom() {
        throttle.succeeded(user, HOME);

        IntStream.range(0, 50).forEach(n -> throttle.failed(user, "198.51.100." + n));

        assertThat(isHeldBack(user, ELSEWHERE)).isTrue();
        assertThat(isHeldBack(user, HOME)).isFalse();
    }

    @Test
    void oneNetworkThatTriesManyNamesIsHeldBackForAllButItsOwnUsers() {
        String network = "2001:db8:0:0:0:0:0:";
        throttle.succeeded(user, network + "ff");

        IntStream.range(0, 50).forEach(n -> throttle.failed("guess" + n, network + n));

        assertThat(isHeldBack("another", network + "aa")).isTrue();
        assertThat(isHeldBack(user, network + "ff")).isFalse();
    }

    @Test
    void theWaitDoublesUpToFiveMinutes() {
        assertThat(LongStream.of(4, 5, 6, 9, 10, 1_000_000)
                        .mapToObj(failures ->
                                new Tally(failures, Duration.ZERO).waitAfter(5).toSeconds()))
                .containsExactly(0L, 15L, 30L, 240L, 300L, 300L);
    }

    private static Client.Answer logInWith(Client browser, String name, String password) {
        return browser.send(
                "POST", "/api/v1/login?cookie=true", "{username: '%s', password: '%s'}".formatted(name, password));
    }

    private boolean isHeldBack(String name, String address) {
        try {
            throttle.check(name, address);
            return false;
        } catch (ApiException refusal) {
            return refusal.code() == ErrorCode.THROTTLED;
        }
    }
}
