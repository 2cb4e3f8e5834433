package dev.sluice.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.terminal.Misuse;
import java.net.URLEncoder;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** A path under {@code /api/v1}, with its query. Names and values stay text, whatever is in them. */
public record Route(String target) {

    /** @param names one for each {@code {}} in the path */
    public static Route to(String path, Object... names) {
        String target = path;
        for (Object each : names) {
            String name = each.toString();
            if (name.isBlank() || name.equals(".") || name.equals("..") || name.contains("/")) {
                throw new Misuse("'%s' is not a name. Give the name alone, not a path.".formatted(name));
            }
            int at = target.indexOf("{}");
            target = target.substring(0, at) + encode(name) + target.substring(at + 2);
        }
        return new Route(target);
    }

    /** Null adds nothing, and a collection adds each of its values. */
    public Route with(String name, @Nullable Object value) {
        if (value instanceof Collection<?> values) {
            Route route = this;
            for (Object each : values) {
                route = route.with(name, each);
            }
            return route;
        }
        return value == null
                ? this
                : new Route(target + (target.contains("?") ? "&" : "?") + name + "=" + encode(value.toString()));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
