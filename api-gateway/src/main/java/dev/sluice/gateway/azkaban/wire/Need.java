package dev.sluice.gateway.azkaban.wire;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.Caller;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The permission that Azkaban asks for a call, and its words for a lack of it. The gateway decides nothing: each REST
 * call that it makes on the way names the permission, and the service checks it beside its own.
 */
public record Need(Permission permission, Function<Denial, String> words) {

    private static final ThreadLocal<InForce> IN_FORCE = new ThreadLocal<>();

    /** @param project its name, or words in its place if the user is not to know it */
    public record Denial(Request request, String user, String project) {}

    private record InForce(Need need, Request request) {}

    /** In the words of {@code /manager}. */
    public static Need access(Permission permission) {
        return new Need(permission, denial -> "Permission denied. Need " + permission + " access.");
    }

    /** In the words of {@code /executor}. */
    public static Need permissions(Permission permission) {
        return new Need(
                permission,
                denial -> "User '%s' doesn't have %s permissions on %s"
                        .formatted(denial.user(), permission, denial.project()));
    }

    /** Of the call that this thread is answering. */
    public static Optional<Permission> current() {
        return Optional.ofNullable(IN_FORCE.get()).map(now -> now.need().permission());
    }

    /** Leaves alone any error but a lack of the {@link #current} permission. */
    public static ApiException inAzkabansWords(ApiException refusal) {
        InForce now = IN_FORCE.get();
        if (now == null
                || !now.need().permission().name().equals(refusal.properties().get("needs"))) {
            return refusal;
        }
        String project = Objects.toString(refusal.properties().get("project"), "its project");
        return new ApiException(
                ErrorCode.FORBIDDEN, now.need().words().apply(new Denial(now.request(), Caller.name(), project)));
    }

    <T> T during(Request request, Supplier<T> answer) {
        IN_FORCE.set(new InForce(this, request));
        try {
            return answer.get();
        } finally {
            IN_FORCE.remove();
        }
    }
}
