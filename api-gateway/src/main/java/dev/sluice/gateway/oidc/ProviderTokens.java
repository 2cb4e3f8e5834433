package dev.sluice.gateway.oidc;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import dev.sluice.gateway.token.Visitor;
import dev.sluice.gateway.user.Outsider;
import dev.sluice.gateway.user.Outsiders;
import dev.sluice.gateway.user.Users;
import dev.sluice.platform.security.TokenCheck;
import java.text.ParseException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.stereotype.Component;

/** Takes the provider's JWTs as bearer tokens, if they are meant for Sluice. */
@Component
@ConditionalOnProperty("sluice.oidc.issuer")
public class ProviderTokens {
    private final OidcSettings settings;
    private final Outsiders outsiders;
    private final Users users;
    private final TokenCheck<Visitor.Pass> tokens;

    ProviderTokens(Provider provider, Outsiders outsiders, Users users) {
        this.settings = provider.settings();
        this.outsiders = outsiders;
        this.users = users;
        this.tokens = new TokenCheck<>(
                provider.newDecoder(),
                settings.issuer(),
                Objects.requireNonNullElse(settings.audience(), settings.clientId()),
                this::admit);
    }

    /** Whether the token says that it is the provider's, which only decides how it is checked. */
    public boolean isClaimedBy(String token) {
        try {
            JWTClaimsSet claims = JWTParser.parse(token).getJWTClaimsSet();
            return claims != null && settings.issuer().equals(claims.getIssuer());
        } catch (ParseException notAJwt) {
            return false;
        }
    }

    public Visitor.Pass passFor(String token) {
        return tokens.check(token);
    }

    private Visitor.Pass admit(Jwt token) {
        Outsider outsider = settings.personIn(token.getClaims());
        // Many providers leave groups out of access tokens. That must not cost the user's schedules theirs.
        if (settings.groupsIn(token.getClaims()).isPresent()) {
            outsiders.admit(outsider);
        } else {
            outsiders.account(outsider);
        }
        Instant expiry = Objects.requireNonNull(token.getExpiresAt());
        return () -> expiry.isAfter(Instant.now()) ? users.identityOf(outsider) : Optional.empty();
    }
}
