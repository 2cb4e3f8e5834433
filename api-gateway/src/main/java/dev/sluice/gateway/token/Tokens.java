package dev.sluice.gateway.token;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.login.AccessToken;
import dev.sluice.gateway.session.Session;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;
import org.springframework.stereotype.Component;

/** Issues tokens. It asks for no proof: whoever calls it has checked who the user is, or runs inside the server. */
@Component
public class Tokens {
    private static final Duration STAND_IN_LIFETIME = Duration.ofMinutes(15);
    /** A service keeps asking others with the token that a stream began with. The gateway ends the stream itself. */
    private static final Duration STREAM_LIFETIME = Duration.ofHours(24);

    private final Keys keys;
    private final Duration lifetime;

    Tokens(Keys keys, @Value("${sluice.token-lifetime}") Duration lifetime) {
        this.keys = keys;
        this.lifetime = lifetime;
    }

    public AccessToken issue(Session session, @Nullable String refreshToken) {
        Instant expiry =
                ObjectUtils.min(Instant.now().plus(lifetime), session.endsAt()).truncatedTo(ChronoUnit.SECONDS);
        return new AccessToken(keys.ring().loginToken(session, expiry), expiry, refreshToken);
    }

    /** Checks a token from {@link #issue}, but not whether its session still lives. */
    public String sessionIdIn(String token) {
        try {
            return keys.ring().sessionIdIn(token);
        } catch (InvalidBearerTokenException perhapsANewKey) {
            return keys.newestRing().sessionIdIn(token);
        }
    }

    /** What the services get in the place of the client's proof. It is signed once in minutes. */
    public Jwt standInFor(Identity user) {
        return keys.ring().standIn(user, STAND_IN_LIFETIME);
    }

    public Jwt streamStandInFor(Identity user) {
        return keys.ring().standIn(user, STREAM_LIFETIME);
    }

    /** How long a key is needed after it has last signed. */
    Duration longestLifetime() {
        return ObjectUtils.max(lifetime, STAND_IN_LIFETIME);
    }
}
