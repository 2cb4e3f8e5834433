package dev.sluice.gateway.oidc;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import dev.sluice.embedded.Loopback;
import dev.sluice.platform.security.UserTokens;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.servlet.context.AnnotationConfigServletWebServerApplicationContext;
import org.springframework.boot.web.servlet.DelegatingFilterProxyRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.ProviderManager;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.oauth2.core.AuthorizationGrantType;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.server.authorization.client.InMemoryRegisteredClientRepository;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClient;
import org.springframework.security.oauth2.server.authorization.client.RegisteredClientRepository;
import org.springframework.security.oauth2.server.authorization.settings.AuthorizationServerSettings;
import org.springframework.security.oauth2.server.authorization.settings.ClientSettings;
import org.springframework.security.oauth2.server.authorization.token.JwtEncodingContext;
import org.springframework.security.oauth2.server.authorization.token.OAuth2TokenCustomizer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.logout.LogoutFilter;
import org.springframework.security.web.authentication.www.BasicAuthenticationFilter;

/**
 * Spring's Authorization Server on loopback. People log in to it by HTTP Basic, with their subject as name and
 * password. Its clients {@code sluice}, {@code other} and {@code public} must use PKCE. The last has no secret.
 */
final class TestProvider implements AutoCloseable {
    static final String CLIENT_SECRET = "the-clients-secret";

    /** What its tokens say, by subject. */
    final Map<String, Map<String, Object>> claims = new ConcurrentHashMap<>();

    private final int port = Loopback.freePort();
    private final AnnotationConfigServletWebServerApplicationContext context =
            new AnnotationConfigServletWebServerApplicationContext();
    private final RSAKey key;

    TestProvider() throws JOSEException {
        key = new RSAKeyGenerator(2048).keyIDFromThumbprint(true).generate();
    }

    String issuer() {
        return "http://127.0.0.1:" + port;
    }

    void start(String redirectUri) {
        var tomcat = new TomcatServletWebServerFactory(port);
        tomcat.setAddress(InetAddress.getLoopbackAddress());
        tomcat.setRegisterDefaultServlet(true);
        context.registerBean(TomcatServletWebServerFactory.class, () -> tomcat);
        context.registerBean(
                DelegatingFilterProxyRegistrationBean.class,
                () -> new DelegatingFilterProxyRegistrationBean("springSecurityFilterChain"));
        context.registerBean(TestProvider.class, () -> this, definition -> definition.setDestroyMethodName(""));
        context.registerBean(
                RegisteredClientRepository.class,
                () -> new InMemoryRegisteredClientRepository(
                        client("sluice", redirectUri),
                        client("other", redirectUri),
                        RegisteredClient.from(client("public", redirectUri))
                                .clientSecret(null)
                                .clientAuthenticationMethods(methods -> {
                                    methods.clear();
                                    methods.add(ClientAuthenticationMethod.NONE);
                                })
                                .build()));
        context.register(Server.class);
        context.refresh();
    }

    /** For tokens that a provider would never issue. */
    String sign(JwtClaimsSet.Builder content) {
        return new UserTokens(key).sign(content).getTokenValue();
    }

    private static RegisteredClient client(String id, String redirectUri) {
        return RegisteredClient.withId(id)
                .clientId(id)
                .clientSecret("{noop}" + CLIENT_SECRET + id)
                .authorizationGrantType(AuthorizationGrantType.AUTHORIZATION_CODE)
                .authorizationGrantType(AuthorizationGrantType.CLIENT_CREDENTIALS)
                .redirectUri(redirectUri)
                .scopes(scopes -> scopes.addAll(List.of("openid", "profile", "email")))
                .clientSettings(ClientSettings.builder().requireProofKey(true).build())
                .build();
    }

    @Override
    public void close() {
        context.close();
    }

    /** Not a component, or the gateway would find it. */
    @EnableWebSecurity
    static class Server {
        @Bean
        SecurityFilterChain endpoints(HttpSecurity http) {
            return http.oauth2AuthorizationServer(server -> server.oidc(Customizer.withDefaults()))
                    .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
                    .addFilterBefore(
                            new BasicAuthenticationFilter(people()) {
                                @Override
                                protected boolean shouldNotFilter(HttpServletRequest request) {
                                    return !request.getRequestURI().endsWith("/authorize");
                                }
                            },
                            LogoutFilter.class)
                    .build();
        }

        private static AuthenticationManager people() {
            return new ProviderManager(new DaoAuthenticationProvider(subject ->
                    User.withUsername(subject).password("{noop}" + subject).build()));
        }

        @Bean
        JWKSource<SecurityContext> keys(TestProvider provider) {
            return new ImmutableJWKSet<>(new JWKSet(provider.key));
        }

        @Bean
        JwtDecoder decoder(JWKSource<SecurityContext> keys) {
            return NimbusJwtDecoder.withJwkSource(keys).build();
        }

        @Bean
        AuthorizationServerSettings settings(TestProvider provider) {
            return AuthorizationServerSettings.builder()
                    .issuer(provider.issuer())
                    .build();
        }

        @Bean
        OAuth2TokenCustomizer<JwtEncodingContext> claims(TestProvider provider) {
            return token -> token.getClaims()
                    .claims(all -> all.putAll(
                            provider.claims.getOrDefault(token.getPrincipal().getName(), Map.of())));
        }
    }
}
