package dev.sluice.systemtests.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.contracts.access.Permission;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.springframework.core.io.ClassPathResource;

/** A line of {@code routes.txt}, which explains the columns. */
record Route(
        boolean rest, String method, String target, Kind kind, List<Permission> anyOf, String more, int alsoPasses) {

    enum Kind {
        OPEN,
        LOGIN,
        PROJECT,
        SERVER,
        ANYWHERE,
        LIST
    }

    static List<Route> all() {
        var routes = new ArrayList<Route>();
        boolean rest = true;
        for (String line : table().lines().toList()) {
            if (line.startsWith("[")) {
                rest = line.equals("[rest]");
            } else if (!line.isBlank() && !line.startsWith("#")) {
                routes.add(read(rest, line.split(" +", 4)));
            }
        }
        return routes;
    }

    /** As the OpenAPI document has it, without the names of path variables. */
    static String key(String method, String path) {
        return method.toUpperCase(Locale.ROOT) + " " + path.replaceAll("\\{[^}]*}", "{}");
    }

    String key() {
        String path = StringUtils.substringBefore(target, '?');
        if (rest) {
            return key(method, "/api/v1" + path);
        }
        String selector = StringUtils.substringBefore(target, '&');
        return selector.matches(".*\\?(ajax|action|delete|download|logout)=.*") ? selector : path;
    }

    boolean changes() {
        return !method.equals("GET") || target.matches(".*\\?(delete|logout)=.*");
    }

    boolean endsTheLogin() {
        return target.contains("logout") || target.equals("/me/password");
    }

    /** Any one of them is in the reply when a call of Azkaban's is refused. */
    List<String> refusals() {
        if (!more.isEmpty()) {
            return List.of(more.split(" or "));
        }
        String usual = target.startsWith("/manager")
                ? "Permission denied. Need %s access."
                : "User '{user}' doesn't have %s permissions on";
        return anyOf.stream().limit(1).map(usual::formatted).toList();
    }

    @Override
    public String toString() {
        return method + " " + target;
    }

    private static Route read(boolean rest, String[] columns) {
        String who = columns[2];
        boolean plain = who.equals("open") || who.equals("login");
        String kind = plain || who.contains(":") ? StringUtils.substringBefore(who, ':') : "project";
        List<Permission> anyOf = plain
                ? List.of()
                : Stream.of(who.substring(who.indexOf(':') + 1).split("\\|"))
                        .map(Permission::valueOf)
                        .toList();
        String more = columns.length > 3 ? columns[3].replace("\\n", "\r\n") : "";
        return new Route(
                rest,
                columns[0],
                columns[1],
                Kind.valueOf(kind.toUpperCase(Locale.ROOT)),
                anyOf,
                StringUtils.substringBefore(more, "=> "),
                NumberUtils.toInt(StringUtils.substringAfter(more, "=> "), 409));
    }

    private static String table() {
        try {
            return new ClassPathResource("routes.txt", Route.class).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
