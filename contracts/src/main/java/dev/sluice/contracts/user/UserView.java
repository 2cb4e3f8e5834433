package dev.sluice.contracts.user;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param groups those given in Sluice
 * @param providerGroups those that LDAP or the OpenID provider named at the last login
 */
public record UserView(
        String name,
        UserSource source,
        @Nullable String email,
        boolean disabled,
        List<String> groups,
        List<String> providerGroups,
        List<String> roles,
        List<String> proxyUsers,
        Instant createdAt) {}
