package dev.sluice.platform.security;

import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.contracts.access.Identity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtEncoder;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtEncoder;
import tools.jackson.databind.json.JsonMapper;

/**
 * Signs, with RS256, the tokens that stand for users between the services. Only the gateway holds the key. These tokens
 * never leave the servers: what clients hold has another audience, and only the gateway takes it.
 */
public final class UserTokens {
    public static final String ISSUER = "sluice-gateway";
    public static final String AUDIENCE = "sluice-services";
    /** Where the gateway publishes its public keys. */
    public static final String JWKS_PATH = "/.well-known/jwks.json";

    private static final String IDENTITY_CLAIM = "identity";

    private final JWKSet publicKeys;
    private final JwtEncoder encoder;

    /** @param key a key pair with a key id */
    public UserTokens(RSAKey key) {
        this.publicKeys = new JWKSet(key.toPublicJWK());
        this.encoder = new NimbusJwtEncoder(new ImmutableJWKSet<>(new JWKSet(key)));
    }

    public Jwt issue(Identity user, Instant expiry) {
        return sign(claims(user, expiry));
    }

    /** What {@link #issue} signs. */
    public static JwtClaimsSet.Builder claims(Identity user, Instant expiry) {
        return JwtClaimsSet.builder()
                .issuer(ISSUER)
                .audience(List.of(AUDIENCE))
                .subject(user.name())
                .claim(IDENTITY_CLAIM, JsonMapper.shared().convertValue(user, Map.class))
                .expiresAt(expiry);
    }

    public Jwt sign(JwtClaimsSet.Builder claims) {
        return encoder.encode(JwtEncoderParameters.from(claims.build()));
    }

    public JWKSet publicKeys() {
        return publicKeys;
    }

    /** Takes the tokens that {@link #issue} makes with any of these keys. */
    public static UserCheck checkedWith(JWKSource<SecurityContext> keys) {
        return new TokenCheck<>(NimbusJwtDecoder.withJwkSource(keys).build(), ISSUER, AUDIENCE, UserTokens::read)
                ::check;
    }

    private static UserAuthentication read(Jwt token) {
        Object identity = token.getClaim(IDENTITY_CLAIM);
        if (identity == null) {
            throw TokenCheck.invalid();
        }
        return new UserAuthentication(token, JsonMapper.shared().convertValue(identity, Identity.class));
    }
}
