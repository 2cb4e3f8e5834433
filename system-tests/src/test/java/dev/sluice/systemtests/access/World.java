package dev.sluice.systemtests.access;

import static dev.sluice.systemtests.access.Client.ADMIN;
import static dev.sluice.systemtests.fixture.Waiting.await;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.Grant;
import dev.sluice.systemtests.fixture.Project;
import dev.sluice.systemtests.fixture.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A project with one of everything in it. The admin makes each thing when a route first names it. */
final class World implements AutoCloseable {

    static final String PARAMETER = "s3cr3t";
    static final String LOG_TEXT = "told-in-confidence";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
    private static final String NEVER = "0 0 0 1 1 ? 2098";

    private final Map<Client, Permission> grants;
    private final Map<String, String> made = new HashMap<>();
    private final List<String> liveRuns = new ArrayList<>();

    World(Map<Client, Permission> grants) {
        this.grants = grants;
        if (!grants.isEmpty()) {
            // Its grants count for some routes that do not name it.
            get("project");
        }
    }

    /** What belongs to no project, and is named {@code kept} in the table. */
    static void furnishServer() {
        put("/calendars/kept", "{}");
        put("/pools/kept", Map.of("slots", 1));
        put("/alerts/channels/kept", Map.of("type", "mail", "addresses", List.of("ops@example.org")));
    }

    /** It has no schedule, so WRITE is enough to upload it. */
    static byte[] plainZip() {
        return Project.named("plain")
                .file("main.flow", "nodes: [{name: rest, type: noop}]")
                .zip();
    }

    /** Replaces each {@code {word}}. */
    String fill(String text, Client caller) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group(1)) {
                            case "user" -> caller.name() == null ? "admin" : caller.name();
                            case "ownToken" -> token(caller.name() == null ? ADMIN : caller);
                            case "ownSubscription" -> subscription(caller.name() == null ? ADMIN : caller);
                            default -> get(found.group(1));
                        }));
    }

    String get(String word) {
        if (!made.containsKey(word)) {
            made.put(word, make(word));
        }
        return made.get(word);
    }

    @Override
    public void close() {
        liveRuns.forEach(run -> ADMIN.call("POST", "/runs/" + run + "/kill", ""));
    }

    private String make(String word) {
        return switch (word) {
            case "project" -> furnishedProject();
            case "spareProject", "otherSpareProject", "movedProject" -> project(plainZip());
            case "projectId" -> id(ADMIN.get("/projects/" + get("project")).ok());
            case "run" -> awaitSuccess("/runs/", submit("main"));
            case "liveRun", "otherLiveRun" -> liveRun("slow");
            case "askingRun", "otherAskingRun" -> liveRun("asking");
            case "schedule" -> schedule("azkaban");
            case "spareSchedule" -> schedule("spare");
            case "backfill" -> backfill();
            case "password" -> Server.PASSWORD;
            case "refreshToken" -> ADMIN.logIn().path("refreshToken").asString();
            default -> word;
        };
    }

    private String furnishedProject() {
        String name = project(Project.named("files")
                .file("say.sh", "echo " + LOG_TEXT)
                .file("main.flow", """
                        alerts: {success: [nobody]}
                        nodes: [{name: say, owner: ana, type: command, config: {command: sh say.sh}}]
                        """)
                .file("slow.flow", "nodes: [{name: sleep, type: command, config: {command: sleep 600}}]")
                .file("asking.flow", "nodes: [{name: ask, type: wait, config: {approval: Go on}}]")
                .file("idle.flow", """
                        trigger: {schedule: {type: cron, value: '%s'}}
                        nodes: [{name: rest, type: noop}]
                        """.formatted(NEVER))
                .zip());
        put("/projects/" + name + "/variables/kept", Map.of("value", PARAMETER));
        put("/projects/" + name + "/secrets/kept", Map.of("value", "a kept secret"));
        put("/projects/" + name + "/connections/kept", Map.of("kind", "plain"));
        return name;
    }

    private String project(byte[] zip) {
        String name = Project.named("sales").name() + "-etl";
        ADMIN.call("POST", "/projects", Map.of("name", name)).ok();
        ADMIN.call("POST", "/projects/" + name + "/versions", zip).ok();
        grants.forEach((user, permission) ->
                put("/projects/" + name + "/grants", new Grant(Grant.Kind.USER, user.name(), List.of(permission))));
        return name;
    }

    private String liveRun(String flow) {
        String run = submit(flow);
        liveRuns.add(run);
        await("a job to run")
                .until(() -> ADMIN.get("/runs/" + run + "/nodes").body().contains("RUNNING"));
        return run;
    }

    private String submit(String flow) {
        return id(ADMIN.call("POST", "/runs", request(flow)).ok());
    }

    private String schedule(String name) {
        var timing = Map.of("cron", "0 0 0 1 1 ? 2020-2021,2098", "timezone", "UTC", "date", "due");
        return id(put("/schedules", Map.of("name", name, "timing", timing, "run", request("main"))));
    }

    private String backfill() {
        get("schedule");
        var run = Map.of("project", get("project"), "flow", "main");
        var request =
                Map.of("from", "2020-01-01", "to", "2020-01-01", "force", true, "schedule", "azkaban", "run", run);
        return awaitSuccess(
                "/backfills/", id(ADMIN.call("POST", "/backfills", request).ok()));
    }

    private Map<String, Object> request(String flow) {
        return Map.of(
                "project", get("project"), "flow", flow, "overlap", "ALLOW", "parameters", Map.of("token", PARAMETER));
    }

    /** No flow has that name, so nothing is ever sent. It stays with its owner when the grant that it took is gone. */
    private String subscription(Client user) {
        var request = Map.of("url", "http://receiver.invalid", "secret", "a secret of some length", "flow", "never");
        return made.computeIfAbsent("subscription of " + user.name(), first -> {
            String project = Project.named("lent").name();
            ADMIN.call("POST", "/projects", Map.of("name", project)).ok();
            String lent = "/projects/" + project + "/grants";
            put(lent, new Grant(Grant.Kind.USER, user.name(), List.of(Permission.READ)));
            String subscription =
                    id(user.call("POST", "/subscriptions", request).ok());
            if (!user.equals(ADMIN)) {
                ADMIN.call("DELETE", lent + "?kind=USER&name=" + user.name(), "")
                        .ok();
            }
            return subscription;
        });
    }

    private static String token(Client user) {
        return id(user.call("POST", "/tokens", Map.of("name", "spare", "permissions", List.of("READ")))
                .ok()
                .path("details"));
    }

    private static String awaitSuccess(String path, String id) {
        await(path + id + " to succeed")
                .until(() -> ADMIN.get(path + id).ok().path("status").asString(), "SUCCEEDED"::equals);
        return id;
    }

    private static JsonNode put(String target, Object body) {
        return ADMIN.call("PUT", target, body).ok();
    }

    private static String id(JsonNode reply) {
        return reply.path("id").asString();
    }
}
