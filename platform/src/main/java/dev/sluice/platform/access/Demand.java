package dev.sluice.platform.access;

import dev.sluice.contracts.access.InProject;
import dev.sluice.contracts.access.Permission;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.RequestBody;

/**
 * What a route has declared.
 *
 * @param anyOf empty if it needs no permission
 * @param inBody whether its body names a project
 */
record Demand(boolean login, List<Permission> anyOf, On on, boolean inBody) {

    static Demand of(Method handler) {
        boolean inBody = Stream.of(handler.getParameters())
                .anyMatch(parameter -> InProject.class.isAssignableFrom(parameter.getType())
                        && parameter.isAnnotationPresent(RequestBody.class)
                        && parameter.getAnnotation(RequestBody.class).required());
        return declaredBy(handler, inBody)
                .or(() -> declaredBy(handler.getDeclaringClass(), inBody))
                .orElse(new Demand(true, List.of(Permission.ADMIN), On.SERVER, false));
    }

    private static Optional<Demand> declaredBy(AnnotatedElement place, boolean inBody) {
        Needs needs = place.getAnnotation(Needs.class);
        if (needs != null) {
            return Optional.of(new Demand(true, List.of(needs.value()), needs.on(), inBody));
        }
        boolean login = place.isAnnotationPresent(LoggedIn.class);
        return login || place.isAnnotationPresent(Anonymous.class)
                ? Optional.of(new Demand(login, List.of(), On.SERVER, false))
                : Optional.empty();
    }

    /** For the OpenAPI document. */
    String inWords() {
        if (anyOf.isEmpty()) {
            return login ? "a login" : "no login";
        }
        String where = switch (on) {
            case PROJECT, RUN, SCHEDULE, BACKFILL -> "in the project";
            case LIST -> "in each project that is to be listed";
            case ANYWHERE -> "in any project";
            case NEW_PROJECT, SERVER -> "through a role";
        };
        return String.join(" or ", anyOf.stream().map(Permission::name).toList()) + " " + where;
    }
}
