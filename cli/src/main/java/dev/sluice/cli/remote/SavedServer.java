package dev.sluice.cli.remote;

import org.jspecify.annotations.Nullable;

/**
 * A server that the user has logged in to. After a logout it has no tokens.
 *
 * @param refreshToken null if the token is an API token, which cannot be renewed
 * @param caFile the certificates to trust for it, if not Java's
 */
public record SavedServer(
        String name,
        String url,
        String user,
        @Nullable String token,
        @Nullable String refreshToken,
        @Nullable String caFile) {

    public SavedServer withTokens(@Nullable String newToken, @Nullable String newRefreshToken) {
        return new SavedServer(name, url, user, newToken, newRefreshToken, caFile);
    }

    public SavedServer of(String newUser) {
        return new SavedServer(name, url, newUser, token, refreshToken, caFile);
    }

    public Endpoint endpoint() {
        return new Endpoint(url, caFile);
    }
}
