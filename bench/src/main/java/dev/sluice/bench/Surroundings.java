package dev.sluice.bench;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a {@link Fixture} has besides flows and runs: as many users as its size, and a tenth as many of all else. What
 * belongs to the whole server is named after the project, as in {@code PROJECT-0}, and is deleted with it.
 */
final class Surroundings {
    private Surroundings() {}

    static void create(Server server, String project, int size) {
        List<String> holidays = IntStream.range(0, size / 10)
                .mapToObj(n -> Fixture.FIRST_DATE.plusWeeks(n).toString())
                .toList();
        for (int n = 0; n < size / 10; n++) {
            String name = project + "-" + n;
            String own = "/projects/" + project;
            server.put(Map.of("value", "v" + n), own + "/variables/name" + n);
            server.put(Map.of("value", "hidden value " + n), own + "/secrets/secret" + n);
            server.put(Map.of("kind", "plain", "secrets", Map.of("password", name)), own + "/connections/link" + n);
            server.putUntilClosed(Map.of("roles", List.of()), "/groups/" + name);
            server.put(Map.of("kind", "GROUP", "name", name, "permissions", List.of("READ")), own + "/grants");
            server.putUntilClosed(
                    Map.of("type", "mail", "addresses", List.of("team" + n + "@example.org")),
                    "/alerts/channels/" + name);
            server.putUntilClosed(Map.of("holidays", holidays), "/calendars/" + name);
            server.putUntilClosed(Map.of("slots", n), "/pools/" + name);
        }
        for (int n = 0; n < size; n++) {
            String name = project + "-" + n;
            server.post(byte[].class, Map.of("name", name, "groups", List.of(project + "-" + n / 10)), "/users");
            server.deleteOnClosing("/users/" + name);
        }
        for (int n = 0; n < size / 10; n++) {
            server.post(
                    byte[].class,
                    Map.of("name", "token" + n, "user", project + "-0", "permissions", List.of("READ")),
                    "/tokens");
        }
    }
}
