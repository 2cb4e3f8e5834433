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

    private final RestClient gateway;
    private final Duration freshFor;
    private volatile JWKSet keys = new JWKSet();
    private volatile Instant staleAt = Instant.MAX;
    private Instant nextFetch = Instant.MIN;

    GatewayKeys(RestClient gateway, Duration freshFor) {
        this.gateway = gateway;
        this.freshFor = freshFor;
    }

    @Override
    public List<JWK> get(JWKSelector selector, @Nullable SecurityContext context) throws KeySourceException {
        if (Instant.now().isAfter(staleAt)) {
            renew();
        }
        List<JWK> known = selector.select(keys);
        return known.isEmpty() ? fetch(selector) : known;
    }

    /** Only a fetch in vain starts the pause, or a rotation just after another fetch would fail good tokens. */
    private synchronized List<JWK> fetch(JWKSelector selector) throws KeySourceException {
        if (selector.select(keys).isEmpty() && Instant.now().isAfter(nextFetch)) {
            load();
            if (selector.select(keys).isEmpty()) {
                nextFetch = Instant.now().plus(BETWEEN_FETCHES);
            }
        }
        return selector.select(keys);
    }

    private void renew() {
        staleAt = Instant.now().plus(freshFor);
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
            staleAt = Instant.now().plus(freshFor);
        } catch (ApiException | ParseException e) {
            throw new KeySourceException("The gateway's keys cannot be fetched", e);
        }
    }
}
