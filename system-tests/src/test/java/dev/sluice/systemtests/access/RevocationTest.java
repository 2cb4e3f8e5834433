package dev.sluice.systemtests.access;

import static dev.sluice.contracts.access.Permission.ADMIN;
import static dev.sluice.contracts.access.Permission.READ;
import static dev.sluice.contracts.access.Permission.SCHEDULE;
import static dev.sluice.systemtests.fixture.Waiting.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What follows when rights are narrowed or taken away, through all the services at once. */
class RevocationTest {

    private final Client admin = Client.ADMIN;

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anOpenLogTailEndsWithTheGrant() throws IOException, InterruptedException {
        Client reader = Client.newUser("tail-reader");
        try (var world = new World(Map.of(reader, READ))) {
            String tail = world.fill("/api/v1/runs/{liveRun}/log/tail?job=sleep", reader);
            var request = HttpRequest.newBuilder(URI.create(Client.URL + tail))
                    .header("Authorization", "Bearer " + reader.token())
                    .version(HttpClient.Version.HTTP_1_1)
                    .build();
            HttpResponse<Stream<String>> open =
                    HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofLines());
            assertThat(open.statusCode()).isEqualTo(200);

            admin.call("DELETE", world.fill("/projects/{project}/grants?kind=USER&name={user}", reader), "")
                    .ok();

            assertThat(open.body().toList()).contains("event:problem").anyMatch(line -> line.contains("FORBIDDEN"));
        }
    }

    @Test
    void aDisabledOwnersScheduleStopsUntilItIsTakenOverAndTheTrailTellsTheStory() {
        Client owner = Client.newUser("leaver");
        try (var world = new World(Map.of(owner, SCHEDULE))) {
            owner.ajax(
                            "POST",
                            world.fill("/schedule?ajax=scheduleCronFlow&projectName={project}&flow=main", owner)
                                    + "&cronExpression=0+0+0+1+1+?+2098&flowOverride[token]=" + World.PARAMETER)
                    .ok();
            String schedule = "/schedules/"
                    + admin.get(world.fill("/schedules?project={project}&flow=main", owner))
                            .ok()
                            .at("/items/0/id");

            admin.call("PATCH", "/users/leaver", Map.of("disabled", true)).ok();

            await("the suspension").until(() -> admin.get(schedule).body().contains("SUSPENDED"));
            assertThat(admin.call("POST", schedule + "/take-over", "").body()).contains("ACTIVE");
            await("the audit trail")
                    .untilAsserted(() -> assertThat(trail())
                            .contains(
                                    "leaver login",
                                    "leaver saveSchedule",
                                    "admin changeUser",
                                    "sluice suspendSchedule",
                                    "admin takeOverSchedule"));
            assertThat(admin.get("/audit/export?format=jsonl").body())
                    .doesNotContain(World.PARAMETER, world.get("password"), "a kept secret");
        }
    }

    @Test
    void aTokenCannotMakeItselfMoreThanItsScope() {
        Client owner = Client.newUser("scripter");
        try (var world = new World(Map.of(owner, ADMIN))) {
            var scope =
                    Map.of("name", "ci", "permissions", List.of("EXECUTE"), "projects", List.of(world.get("project")));
            Client script = owner.withToken(
                    owner.call("POST", "/tokens", scope).ok().path("token").asString());

            script.call("POST", "/runs", Map.of("project", world.get("project"), "flow", "idle"))
                    .ok();

            assertThat(Stream.of(
                            script.get(world.fill("/runs/{run}/log?job=say", script)),
                            script.call("POST", "/runs", Map.of("project", world.get("spareProject"), "flow", "main")),
                            script.call("DELETE", world.fill("/projects/{project}", script), ""),
                            script.call("POST", "/tokens", Map.of("name", "more", "permissions", List.of("ADMIN")))))
                    .map(Client.Reply::status)
                    .containsOnly(403);
        }
    }

    @Test
    void aNewUserOfAnOldNameInheritsNothing() {
        try (var world = new World(Map.of(Client.newUser("namesake"), ADMIN))) {
            String run = "/runs/" + world.get("run");

            admin.call("DELETE", "/users/namesake", "").ok();
            Client second = Client.newUser("namesake");

            assertThat(second.get(run).status()).isEqualTo(403);
            assertThat(second.get("/projects").ok().path("items")).isEmpty();
        }
    }

    private List<String> trail() {
        return admin.get("/audit")
                .ok()
                .path("items")
                .valueStream()
                .map(entry -> entry.path("user").asString() + " "
                        + entry.path("action").asString())
                .toList();
    }
}
