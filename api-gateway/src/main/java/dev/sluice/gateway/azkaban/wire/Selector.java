package dev.sluice.gateway.azkaban.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What picks a call: a path, and mostly one parameter. {@link Endpoint} makes them. */
public record Selector(
        Endpoint endpoint,
        @Nullable String parameter,
        @Nullable String value) {
    private static final List<String> FLAGS = List.of("logout", "delete", "download");

    /** Such as {@code /manager?ajax=upload}, with {@code *} for any other value. */
    public String address() {
        return endpoint.path() + (parameter == null ? "" : "?" + parameter + "=" + Objects.toString(value, "*"));
    }

    /** The selectors that fit a request, best first. Some clients send a stray {@code ajax} beside an action. */
    public static List<Selector> matching(Request request) {
        Endpoint endpoint = request.endpoint();
        var selectors = new ArrayList<Selector>();
        request.optional("ajax").map(endpoint::ajax).ifPresent(selectors::add);
        if (request.isPost()) {
            request.optional("action").map(endpoint::action).ifPresent(selectors::add);
        }
        if (request.has("ajax")) {
            selectors.add(endpoint.otherAjax());
        } else if (!request.isPost()) {
            FLAGS.stream().filter(request::has).map(endpoint::flag).forEach(selectors::add);
            selectors.add(endpoint.page());
        }
        return selectors;
    }
}
