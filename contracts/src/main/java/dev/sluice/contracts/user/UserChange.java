package dev.sluice.contracts.user;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code PATCH /api/v1/users/{name}}. What is null stays as it is. A new password, or disabling, ends the user's logins.
 *
 * @param email empty to remove it
 */
public record UserChange(
        @Nullable String password,
        @Nullable String email,
        @Nullable Boolean disabled,
        @Nullable List<String> groups,
        @Nullable List<String> roles,
        @Nullable List<String> proxyUsers) {
    @Override
    public String toString() {
        return "UserChange";
    }
}
