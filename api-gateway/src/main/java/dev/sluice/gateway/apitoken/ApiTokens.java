package dev.sluice.gateway.apitoken;

import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.access.Scope;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.contracts.login.ApiTokenRequest;
import dev.sluice.contracts.login.ApiTokenView;
import dev.sluice.contracts.login.NewApiToken;
import dev.sluice.gateway.revision.Revision;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.gateway.user.Names;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.problem.ApiException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.RandomStringUtils;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.core.token.Sha512DigestUtils;
import org.springframework.stereotype.Component;

/** A token has the rights that its user has at the moment of each call, cut down to its scope. */
@Component
public class ApiTokens {
    /** Tells it from a JWT, and lets a secret scanner find it. */
    public static final String PREFIX = "sluice_";

    private static final Duration USUAL_LIFETIME = Duration.ofDays(90);

    private final ApiTokenStore store;
    private final Users users;
    private final Duration longestLifetime;
    private final Function<String, Optional<ApiTokenView>> byHash;

    ApiTokens(
            ApiTokenStore store,
            Users users,
            Revision revision,
            @Value("${sluice.limits.api-token-lifetime}") Duration longestLifetime) {
        this.store = store;
        this.users = users;
        this.longestLifetime = longestLifetime;
        this.byHash = revision.cache(Duration.ofMinutes(1), store::use);
    }

    public Visitor.Pass passFor(String token) {
        String hash = Sha512DigestUtils.shaHex(token);
        return () -> byHash.apply(hash)
                .filter(found -> found.expiresAt().isAfter(Instant.now()))
                .flatMap(found -> users.identityOf(found.user())
                        .map(user -> user.limitedTo(new Scope(Set.copyOf(found.permissions()), found.projects()))));
    }

    NewApiToken create(String user, ApiTokenRequest request) {
        String name = Names.checked("token", request.name());
        String token = PREFIX + RandomStringUtils.secure().nextAlphanumeric(40);
        return store.insert(Sha512DigestUtils.shaHex(token), user, name, scopeOf(request), expiryOf(request))
                .map(details -> new NewApiToken(token, details))
                .orElseThrow(() -> new ApiException(
                        ErrorCode.CONFLICT,
                        "User '%s' has a token '%s' already. Revoke it, or choose another name."
                                .formatted(user, name)));
    }

    private static Scope scopeOf(ApiTokenRequest request) {
        if (request.permissions().isEmpty()) {
            throw invalid("'permissions' needs at least one of %s.".formatted(List.of(Permission.values())));
        }
        List<String> projects = request.projects();
        if (projects != null && projects.isEmpty()) {
            throw invalid("'projects' is empty. Name at least one, or leave it out for all.");
        }
        return new Scope(request.permissions(), projects == null ? null : Names.checked("project", projects));
    }

    private Instant expiryOf(ApiTokenRequest request) {
        Instant now = Instant.now();
        Instant latest = now.plus(longestLifetime);
        Instant expiry =
                Objects.requireNonNullElse(request.expiresAt(), ObjectUtils.min(now.plus(USUAL_LIFETIME), latest));
        if (!expiry.isAfter(now) || expiry.isAfter(latest)) {
            throw invalid("'expiresAt' must be in the future, and no later than %s (sluice.limits.api-token-lifetime)."
                    .formatted(latest.truncatedTo(ChronoUnit.SECONDS)));
        }
        return expiry;
    }

    private static ApiException invalid(String why) {
        return new ApiException(ErrorCode.INVALID_REQUEST, why);
    }
}
