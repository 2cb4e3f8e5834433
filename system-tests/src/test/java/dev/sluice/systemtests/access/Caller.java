package dev.sluice.systemtests.access;

import dev.sluice.contracts.access.Permission;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Someone who holds one permission at most. */
record Caller(Client client, Through through, Permission permission) {

    enum Through {
        NO_LOGIN,
        NOTHING,
        GRANT,
        GRANT_ELSEWHERE,
        ROLE
    }

    static List<Caller> makeAll() {
        var all = new ArrayList<Caller>();
        all.add(new Caller(new Client(null), Through.NO_LOGIN, null));
        all.add(new Caller(Client.newUser("bo"), Through.NOTHING, null));
        Client neighbour = Client.newUser("neighbour");
        new World(Map.of(neighbour, Permission.ADMIN)).close();
        all.add(new Caller(neighbour, Through.GRANT_ELSEWHERE, Permission.ADMIN));
        for (Permission permission : Permission.values()) {
            String word = permission.name().toLowerCase(Locale.ROOT);
            if (permission != Permission.CREATEPROJECTS) {
                all.add(new Caller(Client.newUser("granted-" + word), Through.GRANT, permission));
            }
            String role = "role-" + permission;
            Client.ADMIN
                    .call("PUT", "/roles/" + role, Map.of("permissions", List.of(permission)))
                    .ok();
            all.add(new Caller(Client.newUser("global-" + word, role), Through.ROLE, permission));
        }
        return all;
    }

    /** For a list, whether it shows the project. This is the rule as the manual gives it, and shares no code with the check. */
    boolean mayUse(Route route) {
        return switch (route.kind()) {
            case OPEN -> true;
            case LOGIN -> through != Through.NO_LOGIN;
            case PROJECT, LIST -> holds(route.anyOf(), Through.GRANT, Through.ROLE);
            case ANYWHERE -> holds(route.anyOf(), Through.GRANT, Through.GRANT_ELSEWHERE, Through.ROLE);
            case SERVER -> holds(route.anyOf(), Through.ROLE);
        };
    }

    boolean mayRead() {
        return holds(List.of(Permission.READ), Through.GRANT, Through.ROLE);
    }

    @Override
    public String toString() {
        return client.name() == null ? "no login" : client.name();
    }

    private boolean holds(List<Permission> anyOf, Through... ways) {
        return Stream.of(ways).anyMatch(through::equals)
                && (permission == Permission.ADMIN || anyOf.contains(permission));
    }
}
