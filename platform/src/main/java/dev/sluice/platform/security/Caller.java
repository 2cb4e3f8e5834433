package dev.sluice.platform.security;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;

/** Who made the request that this thread is serving: a user under {@code /api}, a service under {@code /internal}. */
public final class Caller {
    private Caller() {}

    public static String name() {
        return authentication(JwtAuthenticationToken.class).getName();
    }

    /** For calls to other services. A user's must never be shown to anyone, the user included. */
    public static String token() {
        return authentication(JwtAuthenticationToken.class).getToken().getTokenValue();
    }

    /** Only a user has one. */
    public static Identity identity() {
        return authentication(UserAuthentication.class).identity();
    }

    /** False for an admin's API token that has a narrower scope. */
    public static boolean isAdmin() {
        return identity().hasGlobally(Permission.ADMIN);
    }

    public static <T> T authentication(Class<T> kind) {
        Object caller = SecurityContextHolder.getContext().getAuthentication();
        if (kind.isInstance(caller)) {
            return kind.cast(caller);
        }
        throw new ApiException(ErrorCode.UNAUTHENTICATED, "This call needs a logged-in user.");
    }
}
