package dev.sluice.gateway.token;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.login.AccessToken;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.security.UserAuthentication;
import dev.sluice.platform.security.UserTokens;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.core.Authentication;
import org.springframework.stereotype.Component;

/** Issues tokens. It asks for no proof: whoever calls it has checked who the user is, or runs inside the server. */
@Component
public class Tokens {
    private static final Duration STAND_IN_LIFETIME = Duration.ofMinutes(15);

    private final UserTokens signer;
    private final Users users;
    private final Duration lifetime;
    private final LoadingCache<String, Authentication> standIns;

    Tokens(UserTokens signer, Users users, @Value("${sluice.token-lifetime}") Duration lifetime) {
        this.signer = signer;
        this.users = users;
        this.lifetime = lifetime;
        this.standIns = Caffeine.newBuilder()
                .expireAfterWrite(STAND_IN_LIFETIME.dividedBy(3))
                .executor(Runnable::run)
                .build(this::newStandIn);
    }

    public AccessToken issue(String user) {
        return issue(user, lifetime);
    }

    /** Lets the gateway call other services for a user who brought no token. It is signed once in minutes. */
    public Authentication standInFor(String user) {
        return standIns.get(user);
    }

    private Authentication newStandIn(String user) {
        Identity identity = users.identityOf(user);
        return new UserAuthentication(signer.issue(identity, Instant.now().plus(STAND_IN_LIFETIME)), identity);
    }

    private AccessToken issue(String user, Duration validity) {
        Instant expiry = Instant.now().plus(validity).truncatedTo(ChronoUnit.SECONDS);
        return new AccessToken(signer.issue(users.identityOf(user), expiry).getTokenValue(), expiry);
    }
}
