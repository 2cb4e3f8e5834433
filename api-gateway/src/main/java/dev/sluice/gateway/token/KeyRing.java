package dev.sluice.gateway.token;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import dev.sluice.contracts.access.Identity;
import dev.sluice.gateway.session.Session;
import dev.sluice.platform.security.TokenCheck;
import dev.sluice.platform.security.UserTokens;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** One set of keys, with what has been signed and verified under it. A new set starts with nothing remembered. */
final class KeyRing {
    /** Of tokens for clients. No other service takes them. */
    private static final String AUDIENCE = "sluice-api";

    private static final String SESSION_CLAIM = "sid";
    private static final Duration REUSE = Duration.ofMinutes(5);

    private final List<KeyStore.Stored> keys;
    private final UserTokens signer;
    private final JWKSet publicKeys;
    private final TokenCheck<String> loginTokens;
    private final LoadingCache<Wanted, Jwt> standIns;

    private record Wanted(Identity user, Duration lifetime) {}

    KeyRing(List<KeyStore.Stored> keys) {
        this.keys = keys;
        var newest = new UserTokens(keys.get(0).key());
        this.signer = newest;
        this.publicKeys = new JWKSet(
                keys.stream().<JWK>map(stored -> stored.key().toPublicJWK()).toList());
        this.loginTokens = new TokenCheck<>(
                NimbusJwtDecoder.withJwkSource(new ImmutableJWKSet<>(publicKeys))
                        .build(),
                UserTokens.ISSUER,
                AUDIENCE,
                token -> Objects.requireNonNullElse(token.getClaimAsString(SESSION_CLAIM), ""));
        this.standIns = Caffeine.newBuilder()
                .maximumSize(10_000)
                .expireAfterWrite(REUSE)
                .executor(Runnable::run)
                .build(wanted -> newest.issue(wanted.user(), Instant.now().plus(wanted.lifetime())));
    }

    List<KeyStore.Stored> keys() {
        return keys;
    }

    JWKSet publicKeys() {
        return publicKeys;
    }

    /** It says nothing of what the user may do, which is looked up each time. */
    String loginToken(Session session, Instant expiry) {
        return signer.sign(JwtClaimsSet.builder()
                        .issuer(UserTokens.ISSUER)
                        .audience(List.of(AUDIENCE))
                        .subject(session.user())
                        .claim(SESSION_CLAIM, session.id())
                        .expiresAt(expiry))
                .getTokenValue();
    }

    String sessionIdIn(String loginToken) {
        return loginTokens.check(loginToken);
    }

    Jwt standIn(Identity user, Duration lifetime) {
        return standIns.get(new Wanted(user, lifetime));
    }
}
