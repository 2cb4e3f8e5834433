package dev.sluice.gateway.oidc;

import dev.sluice.contracts.user.UserSource;
import dev.sluice.gateway.user.Outsider;
import dev.sluice.platform.launch.SettingException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/**
 * The settings under {@code sluice.oidc}.
 *
 * @param clientSecret empty for a public client
 * @param audience what a bearer token must be meant for; null for the client id
 * @param groupsClaim a claim's name, or a path like {@code realm_access.roles}
 */
record OidcSettings(
        String issuer,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue({"openid", "profile", "email"}) List<String> scopes,
        @DefaultValue("Single sign-on") String label,
        @Nullable String audience,
        @DefaultValue("preferred_username") String nameClaim,
        @DefaultValue("groups") String groupsClaim,
        @DefaultValue Map<String, String> groupMapping) {

    static OidcSettings in(Environment environment) {
        OidcSettings settings = Binder.get(environment).bindOrCreate("sluice.oidc", OidcSettings.class);
        if (!settings.issuer.matches("https?://\\S+") || settings.clientId.isBlank()) {
            throw new SettingException(
                    "sluice.oidc.issuer is not an address, or sluice.oidc.client-id is not set.",
                    "Set both as the provider shows them, or remove sluice.oidc.issuer.");
        }
        return settings;
    }

    /** Who an ID token or an access token speaks of. A machine's token may have no name but its subject. */
    Outsider personIn(Map<String, Object> claims) {
        String subject = String.valueOf(claims.get("sub"));
        return new Outsider(
                UserSource.OIDC,
                issuer + " " + subject,
                claims.get(nameClaim) instanceof String name ? name : subject,
                claims.get("email") instanceof String email ? email : null,
                Outsider.mapGroups(groupsIn(claims).orElse(List.of()), groupMapping));
    }

    /** Empty if the claim is absent. */
    Optional<List<String>> groupsIn(Map<String, Object> claims) {
        Object value = claims.get(groupsClaim);
        if (value == null) {
            value = claims;
            for (String step : groupsClaim.split("\\.", -1)) {
                value = value instanceof Map<?, ?> inner ? inner.get(step) : null;
            }
        }
        return Optional.ofNullable(value)
                .map(found -> found instanceof Collection<?> many ? many : List.of(found))
                .map(names -> names.stream().map(String::valueOf).toList());
    }

    @Override
    public String toString() {
        return "OidcSettings of " + issuer;
    }
}
