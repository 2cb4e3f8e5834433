package dev.sluice.contracts.login;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * @param token a JWT, to be sent as {@code Authorization: Bearer TOKEN}
 * @param refreshToken gets further tokens for as long as the login lasts; null if it is in a cookie, or is known already
 */
public record AccessToken(
        String token, Instant expiresAt, @Nullable String refreshToken) {
    @Override
    public String toString() {
        return "AccessToken until " + expiresAt;
    }
}
