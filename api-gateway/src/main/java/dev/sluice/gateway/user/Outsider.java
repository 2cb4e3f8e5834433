package dev.sluice.gateway.user;

import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.user.UserSource;
import dev.sluice.flow.properties.StorableText;
import dev.sluice.platform.problem.ApiException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Someone whom LDAP or an OpenID provider has vouched for.
 *
 * @param subject what the provider will always know them by
 * @param name what they are called here, if they are new
 * @param groups by their names in Sluice
 */
public record Outsider(
        UserSource source,
        String subject,
        String name,
        @Nullable String email,
        List<String> groups) {
    public Outsider {
        if (!StorableText.isStorable(subject)) {
            throw new ApiException(ErrorCode.INVALID_REQUEST, "The provider's id for this user cannot be stored.");
        }
        name = Names.checked("user", name);
        email = email == null || email.isBlank() ? null : StorableText.of(email.strip());
        groups = Names.checked("group", groups);
    }

    /** @param mapping from the provider's names to Sluice's. If it has any entry, groups without one are left out. */
    public static List<String> mapGroups(Collection<String> named, Map<String, String> mapping) {
        return named.stream()
                .flatMap(group -> Stream.ofNullable(mapping.isEmpty() ? group : mapping.get(group)))
                .filter(group -> Names.isValid(group.strip()))
                .toList();
    }
}
