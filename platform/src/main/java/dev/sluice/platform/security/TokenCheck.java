package dev.sluice.platform.security;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.platform.problem.ApiException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.resource.InvalidBearerTokenException;

/**
 * Checks one kind of JWT. Its expiry is checked on every request, its signature once in minutes, which is how soon a
 * withdrawn key is noticed.
 *
 * @param <T> what a valid token means
 */
public final class TokenCheck<T> {
    private static final Duration CLOCK_DIFFERENCE = Duration.ofMinutes(1);

    private final JwtDecoder decoder;
    private final Function<Jwt, T> reader;
    private final Cache<String, Verified<T>> verified = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(5))
            .executor(Runnable::run)
            .build();

    private record Verified<T>(T meaning, Instant expiry) {}

    public TokenCheck(NimbusJwtDecoder decoder, String issuer, String audience, Function<Jwt, T> reader) {
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                new JwtIssuerValidator(issuer), new JwtAudienceValidator(audience)));
        this.decoder = decoder;
        this.reader = reader;
    }

    public T check(String token) {
        Verified<T> known = verified.getIfPresent(token);
        if (known == null) {
            Jwt jwt = verify(token);
            Instant expiry = notPast(Objects.requireNonNullElse(jwt.getExpiresAt(), Instant.MIN));
            known = new Verified<>(reader.apply(jwt), expiry);
            verified.put(token, known);
        }
        notPast(known.expiry());
        return known.meaning();
    }

    public static InvalidBearerTokenException invalid() {
        return new InvalidBearerTokenException("The token is not valid here. Log in again.");
    }

    private static Instant notPast(Instant expiry) {
        if (expiry.isBefore(Instant.now())) {
            throw new InvalidBearerTokenException("The token has expired. Refresh it, or log in again.");
        }
        return expiry;
    }

    private Jwt verify(String token) {
        try {
            Jwt jwt = decoder.decode(token);
            Instant start = jwt.getNotBefore();
            if (jwt.getSubject() == null
                    || (start != null && start.isAfter(Instant.now().plus(CLOCK_DIFFERENCE)))) {
                throw invalid();
            }
            return jwt;
        } catch (JwtException e) {
            ApiException noKeys = ExceptionUtils.throwableOfType(e, ApiException.class);
            throw noKeys == null ? invalid() : new InvalidBearerTokenException("The token cannot be checked.", noKeys);
        }
    }
}
