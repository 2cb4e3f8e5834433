package dev.sluice.contracts.login;

import org.jspecify.annotations.Nullable;

/**
 * {@code POST /api/v1/login/refresh} gives an {@link AccessToken}, or UNAUTHENTICATED once the login has ended.
 *
 * @param refreshToken null for the one in the browser's cookie
 */
public record RefreshRequest(@Nullable String refreshToken) {
    @Override
    public String toString() {
        return "RefreshRequest";
    }
}
