package dev.sluice.platform.client;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.platform.problem.ApiException;
import dev.sluice.platform.security.UserTokens;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.client.RestClient;

/**
 * The gateway's public keys, kept while the gateway is down. They are fetched when a token names one that is not known,
 * and before a check when they are old, so that a key which the gateway has withdrawn stops working here too.
 */
final class GatewayKeys implements JWKSource<SecurityContext> {
    private static final Logger log = LoggerFactory.getLogger(GatewayKeys.class);

    /** So that a stream of tokens with unknown keys does not become a stream of fetches. */
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(1);

    private static final Duration FRESH = Duration.ofMinutes(1);

    private final RestClient gateway;
    private volatile JWKSet keys = new JWKSet();
    private volatile Instant staleAt = Instant.MAX;
    private Instant nextFetch = Instant.MIN;

    GatewayKeys(RestClient gateway) {
        this.gateway = gateway;
    }

    @Override
    public List<JWK> get(JWKSelector selector, @Nullable SecurityContext context) throws KeySourceException {
        if (Instant.now().isAfter(staleAt)) {
            renew();
        }
        List<JWK> known = selector.select(keys);
        return known.isEmpty() ? selector.select(fetch()) : known;
    }

    private synchronized JWKSet fetch() throws KeySourceException {
        if (Instant.now().isAfter(nextFetch)) {
            load();
            nextFetch = Instant.now().plus(BETWEEN_FETCHES);
        }
        return keys;
    }

    private void renew() {
        staleAt = Instant.now().plus(FRESH);
        try {
            load();
        } catch (KeySourceException e) {
            log.debug("The keys that are known stay in use", e);
        }
    }

    private synchronized void load() throws KeySourceException {
        try {
            keys = JWKSet.parse(
                    gateway.get().uri(UserTokens.JWKS_PATH).retrieve().requiredBody(String.class));
            staleAt = Instant.now().plus(FRESH);
        } catch (ApiException | ParseException e) {
            throw new KeySourceException("The gateway's keys cannot be fetched", e);
        }
    }
}
