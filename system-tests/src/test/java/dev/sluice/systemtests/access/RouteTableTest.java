package dev.sluice.systemtests.access;

import static dev.sluice.systemtests.access.Client.ADMIN;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.systemtests.access.Caller.Through;
import dev.sluice.systemtests.access.Client.Reply;
import dev.sluice.systemtests.access.Route.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

/** Tries every route of both APIs with no login, with no grant, and with each permission by a grant and by a role. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RouteTableTest {

    private static final List<Route> ROUTES = Route.all();
    private static final List<Caller> CALLERS = Caller.makeAll();

    private final SoftAssertions softly = new SoftAssertions();

    /** @param call has made all that it names by now, so that it changes nothing but what the route does */
    private record Attempt(Route route, Caller caller, World world, Supplier<Reply> call) {

        static Attempt of(Route route, Caller caller, World world) {
            Client client = caller.client();
            String target = world.fill(route.target(), client);
            if (route.more().equals("endless")) {
                return new Attempt(route, caller, world, () -> client.knock(target));
            }
            if (route.rest()) {
                Object body = route.more().equals("zip")
                        ? World.plainZip()
                        : route.changes() ? world.fill(route.more(), client) : "";
                return new Attempt(route, caller, world, () -> client.call(route.method(), target, body));
            }
            return new Attempt(
                    route,
                    caller,
                    world,
                    () -> route.method().equals("PARTS")
                            ? client.upload(target, World.plainZip())
                            : client.ajax(route.method(), target));
        }

        String fill(String text) {
            return world.fill(text, caller.client());
        }

        @Override
        public String toString() {
            return route + " as " + caller;
        }
    }

    @BeforeAll
    static void furnishServer() {
        World.furnishServer();
    }

    @AfterEach
    void reportAll() {
        softly.assertAll();
    }

    @Test
    void theTableHasEveryRouteThatTheServerHas() {
        JsonNode document = ADMIN.get("/openapi.json").ok();
        var served = new ArrayList<String>();
        document.path("paths")
                .forEachEntry((path, methods) ->
                        methods.propertyNames().forEach(method -> served.add(Route.key(method, path))));
        document.path("x-azkaban-calls").forEach(call -> served.add(call.asString()));

        assertThat(ROUTES.stream().map(Route::key).distinct())
                .as("routes.txt, which needs a line for each route")
                .containsExactlyInAnyOrderElementsOf(served);
    }

    /** First, so that nothing else is under way on the server. */
    @Test
    @Order(1)
    void readsShowOnlyWhatMayBeReadAndRefusedWritesChangeNothing() {
        try (World world = worldOf(CALLERS)) {
            List<Attempt> attempts = CALLERS.stream()
                    .flatMap(caller -> ROUTES.stream()
                            .filter(route -> !route.changes() || !caller.mayUse(route))
                            .map(route -> Attempt.of(route, caller, world)))
                    .toList();
            Map<String, String> before = settledState(world);

            attempts.forEach(this::check);

            state(world)
                    .forEach(
                            (route, after) -> softly.assertThat(after).as(route).isEqualTo(before.get(route)));
        }
    }

    @ParameterizedTest
    @FieldSource("CALLERS")
    void allowedWritesGoThrough(Caller caller) {
        try (World world = worldOf(List.of(caller))) {
            ROUTES.stream()
                    .filter(route -> route.changes() && caller.mayUse(route))
                    // Each of these hashes a password, and no role has a bearing on them.
                    .filter(route -> !route.anyOf().isEmpty() || caller.through() != Through.ROLE)
                    .forEachOrdered(route -> check(Attempt.of(route, caller, world)));
        }
    }

    private void check(Attempt attempt) {
        Route route = attempt.route();
        Caller caller = attempt.caller();
        Reply reply = attempt.call().get();
        if (caller.mayUse(route) || (route.kind() == Kind.LIST && caller.through() != Through.NO_LOGIN)) {
            checkAnswered(attempt, reply);
        } else if (route.rest()) {
            softly.assertThat(reply.status())
                    .as("%s: %s", attempt, reply)
                    .isEqualTo(caller.through() == Through.NO_LOGIN ? 401 : 403);
        } else {
            softly.assertThat(reply.text()).as("%s", attempt).containsAnyOf(refusals(attempt));
        }
        if (!caller.mayUse(route)) {
            softly.assertThat(reply.text()).as("%s", attempt).doesNotContain(World.PARAMETER);
        }
        if (!caller.mayRead()) {
            softly.assertThat(reply.text()).as("%s", attempt).doesNotContain(World.LOG_TEXT);
        }
        if (route.endsTheLogin() && caller.mayUse(route)) {
            caller.client().forgetLogin();
        }
    }

    private void checkAnswered(Attempt attempt, Reply reply) {
        Route route = attempt.route();
        softly.assertThat(reply.status())
                .as("%s: %s", attempt, reply)
                .matches(status -> status < 400 || (status == route.alsoPasses() && route.changes()), "succeeded");
        if (!route.rest() && !route.target().contains("ajax=*")) {
            softly.assertThat(reply.text()).as("%s", attempt).doesNotContain("\"error\"", "azkaban.failure.message=\"");
        }
        if (route.kind() == Kind.LIST) {
            String sign = attempt.fill(route.more().isEmpty() ? "{project}" : route.more());
            softly.assertThat(reply.body().contains(sign))
                    .as("whether %s shows %s: %s", attempt, sign, reply)
                    .isEqualTo(attempt.caller().mayUse(route));
        } else if (!route.rest() && route.kind() != Kind.LOGIN) {
            softly.assertThat(reply.text()).as("%s", attempt).doesNotContain(refusals(attempt));
        }
    }

    private static String[] refusals(Attempt attempt) {
        return attempt.caller().through() == Through.NO_LOGIN
                ? new String[] {"\"session\"", "Enter username and password", "Need username and password"}
                : attempt.route().refusals().stream().map(attempt::fill).toArray(String[]::new);
    }

    private static World worldOf(List<Caller> callers) {
        return new World(callers.stream()
                .filter(caller -> caller.through() == Through.GRANT)
                .collect(toMap(Caller::client, Caller::permission)));
    }

    /** A project's log hears of its schedules a moment later. */
    private static Map<String, String> settledState(World world) {
        await("the project's log")
                .until(
                        () -> ADMIN.get(world.fill("/projects/{project}/log", ADMIN))
                                .body(),
                        log -> log.contains("'spare'"));
        return state(world);
    }

    /** All that an admin can read, but for the audit trail, which refusals are meant to add to. */
    private static Map<String, String> state(World world) {
        var state = new TreeMap<String, String>();
        for (Route route : ROUTES) {
            if (route.rest()
                    && !route.changes()
                    && !route.target().matches("/audit.*|.*/tail.*")
                    && !route.more().equals("endless")) {
                state.put(
                        route.target(),
                        ADMIN.get(world.fill(route.target(), ADMIN)).body());
            }
        }
        return state;
    }
}
