package dev.sluice.gateway.oidc;

import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.sluice.contracts.api.ErrorCode;
import dev.sluice.gateway.user.Outsider;
import dev.sluice.platform.problem.ApiException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.client.authentication.OAuth2LoginAuthenticationToken;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.oidc.authentication.OidcAuthorizationCodeAuthenticationProvider;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.userinfo.OAuth2UserRequest;
import org.springframework.security.oauth2.core.OAuth2AuthorizationException;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationExchange;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationResponse;
import org.springframework.security.oauth2.core.endpoint.PkceParameterNames;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.endpoint.OidcParameterNames;
import org.springframework.security.oauth2.core.user.DefaultOAuth2User;
import org.springframework.security.oauth2.core.user.OAuth2User;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClientException;

/** The authorization code flow with PKCE. The gateway remembers nothing between its halves, so any can finish it. */
@Component
@ConditionalOnProperty("sluice.oidc.issuer")
public class CodeFlow {
    private final Provider provider;
    private final OidcAuthorizationCodeAuthenticationProvider exchange;

    /** What the browser keeps, out of others' sight, while it is at the provider. */
    public record Attempt(String redirectUri, String state, String nonce, String verifier) {
        public static Attempt returningTo(String redirectUri) {
            RandomStringUtils random = RandomStringUtils.secure();
            return new Attempt(
                    redirectUri, random.nextAlphanumeric(32), random.nextAlphanumeric(64), random.nextAlphanumeric(64));
        }
    }

    CodeFlow(Provider provider) {
        this.provider = provider;
        var tokens = new RestClientAuthorizationCodeTokenResponseClient();
        tokens.setRestClient(provider.http()
                .configureMessageConverters(converters -> converters
                        .addCustomConverter(new FormHttpMessageConverter())
                        .addCustomConverter(new OAuth2AccessTokenResponseHttpMessageConverter()))
                .build());
        var people = new OidcUserService();
        people.setOauth2UserService(this::userInfo);
        exchange = new OidcAuthorizationCodeAuthenticationProvider(tokens, people);
        exchange.setJwtDecoderFactory(client -> {
            NimbusJwtDecoder decoder = provider.newDecoder();
            decoder.setJwtValidator(new OidcIdTokenValidator(client));
            return decoder;
        });
    }

    public String label() {
        return provider.settings().label();
    }

    /** Where to send the browser. */
    public String begin(Attempt attempt) {
        return request(attempt).getAuthorizationRequestUri();
    }

    /** @throws ApiException UNAUTHENTICATED unless the provider vouches for someone in answer to this very attempt */
    public Outsider finish(Attempt attempt, String code, String state) {
        var reply = OAuth2AuthorizationResponse.success(code)
                .redirectUri(attempt.redirectUri())
                .state(state)
                .build();
        try {
            var login = exchange.authenticate(new OAuth2LoginAuthenticationToken(
                    provider.client(), new OAuth2AuthorizationExchange(request(attempt), reply)));
            var person = (OAuth2User)
                    Objects.requireNonNull(Objects.requireNonNull(login).getPrincipal());
            return provider.settings().personIn(person.getAttributes());
        } catch (AuthenticationException | OAuth2AuthorizationException | RestClientException e) {
            if (ExceptionUtils.indexOfType(e, IOException.class) >= 0) {
                throw provider.unavailable(e);
            }
            throw new ApiException(ErrorCode.UNAUTHENTICATED, "The provider's answer is refused: " + e.getMessage());
        }
    }

    /** Some providers name the groups only here. The stock service would wait for ever on one that hangs. */
    private OAuth2User userInfo(OAuth2UserRequest request) {
        Map<String, Object> claims = provider.fetch(
                Objects.requireNonNull(provider.client()
                        .getProviderDetails()
                        .getUserInfoEndpoint()
                        .getUri()),
                headers -> headers.setBearerAuth(request.getAccessToken().getTokenValue()));
        return new DefaultOAuth2User(List.of(), claims, "sub");
    }

    private OAuth2AuthorizationRequest request(Attempt attempt) {
        ClientRegistration client = provider.client();
        return OAuth2AuthorizationRequest.authorizationCode()
                .authorizationUri(
                        Objects.requireNonNull(client.getProviderDetails().getAuthorizationUri()))
                .clientId(client.getClientId())
                .scopes(client.getScopes())
                .redirectUri(attempt.redirectUri())
                .state(attempt.state())
                .attributes(Map.of(
                        OidcParameterNames.NONCE,
                        attempt.nonce(),
                        PkceParameterNames.CODE_VERIFIER,
                        attempt.verifier()))
                .additionalParameters(Map.of(
                        OidcParameterNames.NONCE, sha256(attempt.nonce()),
                        PkceParameterNames.CODE_CHALLENGE, sha256(attempt.verifier()),
                        PkceParameterNames.CODE_CHALLENGE_METHOD, "S256"))
                .build();
    }

    private static String sha256(String secret) {
        return CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(secret))
                .getValue();
    }
}
