package dev.sluice.gateway.oidc;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.platform.problem.ApiException;
import java.net.MalformedURLException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/** The provider's endpoints and keys. They are looked up when first needed, so that Sluice starts while it is down. */
@Component
@ConditionalOnProperty("sluice.oidc.issuer")
class Provider {
    private static final Logger log = LoggerFactory.getLogger(Provider.class);
    private static final int PATIENCE_MILLIS = 10_000;

    private final OidcSettings settings;
    private final SimpleClientHttpRequestFactory http = new SimpleClientHttpRequestFactory();
    private volatile @Nullable Discovered discovered;

    private record Discovered(ClientRegistration client, JWKSource<SecurityContext> keys) {}

    Provider(Environment environment) {
        settings = OidcSettings.in(environment);
        http.setConnectTimeout(PATIENCE_MILLIS);
        http.setReadTimeout(PATIENCE_MILLIS);
    }

    OidcSettings settings() {
        return settings;
    }

    RestClient.Builder http() {
        return RestClient.builder().requestFactory(http);
    }

    Map<String, Object> fetch(String url, Consumer<HttpHeaders> headers) {
        return http().build()
                .get()
                .uri(URI.create(url))
                .accept(MediaType.APPLICATION_JSON)
                .headers(headers)
                .retrieve()
                .requiredBody(new ParameterizedTypeReference<>() {});
    }

    ClientRegistration client() {
        return discovered().client();
    }

    /** It takes any public-key signature by the provider. The caller sets what the claims must be. */
    NimbusJwtDecoder newDecoder() {
        return NimbusJwtDecoder.withJwkSource((selector, context) -> {
                    try {
                        return discovered().keys().get(selector, context);
                    } catch (RateLimitReachedException unknownKey) {
                        return List.of();
                    } catch (KeySourceException e) {
                        throw unavailable(e);
                    }
                })
                .jwsAlgorithms(algorithms -> algorithms.addAll(List.of(SignatureAlgorithm.values())))
                .build();
    }

    private Discovered discovered() {
        Discovered known = discovered;
        if (known == null) {
            try {
                known = discover();
            } catch (RestClientException | IllegalArgumentException | MalformedURLException e) {
                throw unavailable(e);
            }
            discovered = known;
        }
        return known;
    }

    private Discovered discover() throws MalformedURLException {
        Map<String, Object> document =
                fetch(StringUtils.stripEnd(settings.issuer(), "/") + "/.well-known/openid-configuration", none -> {});
        if (!settings.issuer().equals(document.get("issuer"))) {
            throw new IllegalArgumentException(
                    "It calls itself %s. Put exactly that in sluice.oidc.issuer.".formatted(document.get("issuer")));
        }
        var scopes = new LinkedHashSet<>(settings.scopes());
        scopes.add("openid");
        ClientRegistration.Builder client = ClientRegistrations.fromOidcConfiguration(document)
                .registrationId("sso")
                .clientId(settings.clientId())
                .clientSecret(settings.clientSecret())
                .authorizationGrantType(AuthorizationGrantType.AUTHORIZATION_CODE)
                .scope(scopes);
        if (settings.clientSecret().isEmpty()) {
            client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE);
        }
        return new Discovered(
                client.build(),
                JWKSourceBuilder.<SecurityContext>create(
                                URI.create(String.valueOf(document.get("jwks_uri")))
                                        .toURL(),
                                new DefaultResourceRetriever(PATIENCE_MILLIS, PATIENCE_MILLIS))
                        .refreshAheadCache(false)
                        .outageTolerant(true)
                        .build());
    }

    ApiException unavailable(Exception cause) {
        log.warn("The OpenID provider at {} cannot be used: {}", settings.issuer(), cause.getMessage());
        return new ApiException(
                ErrorCode.UNAVAILABLE, "The OpenID provider cannot be asked. The gateway's log has the cause.");
    }
}
