package dev.sluice.contracts.user;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code POST /api/v1/users} gives a {@link UserView}, or CONFLICT.
 *
 * @param password null for an account that has only API tokens
 */
public record NewUser(
        String name,
        @Nullable String password,
        @Nullable String email,
        @Nullable List<String> groups,
        @Nullable List<String> roles,
        @Nullable List<String> proxyUsers) {
    @Override
    public String toString() {
        return "NewUser " + name;
    }
}
